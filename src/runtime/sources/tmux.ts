// Pane ids repeat between tmux servers, so a client's pane is found by its process, and not by the id in its entry.
import { ancestryOf, outputOf } from './processes.ts';
import type { Client } from './registry.ts';

const tmux = (...args: string[]) => outputOf('tmux', args);

export const insideTmux = (): boolean => Boolean(process.env.TMUX);

/** Pane ids, by the pid of the program that each pane started. */
function panesOf(...scope: string[]): Map<number, string> {
  const listed = tmux('list-panes', ...scope, '-F', '#{pane_pid} #{pane_id}') ?? '';
  return new Map([...listed.matchAll(/^(\d+) (%\d+)$/gm)].map(([, pid, id = '']) => [Number(pid), id]));
}

const paneHolding = ({ pid, terminalPid = pid }: Client, panes: ReadonlyMap<number, string>): string | undefined =>
  ancestryOf(terminalPid)
    .map((ancestor) => panes.get(ancestor))
    .find(Boolean);

export function inOurWindow(clients: readonly Client[]): Client[] {
  const inTmux = clients.filter((client) => client.tmux);
  if (!insideTmux() || inTmux.length === 0) return [];
  const panes = panesOf(...(process.env.TMUX_PANE ? ['-t', process.env.TMUX_PANE] : []));
  return inTmux.filter((client) => paneHolding(client, panes));
}

/** Runs a shell command in a new window. Where it fails, the window stays until Enter, so that the cause can be read. */
export const openWindow = (command: string): boolean =>
  tmux('new-window', '--', 'sh', '-c', `${command} || read -r _`) !== undefined;

/** Selects the pane that shows the client. False if this tmux server has none. */
export function jumpToClient(client: Client): boolean {
  const pane = insideTmux() && paneHolding(client, panesOf('-a'));
  if (!pane) return false;
  const selected = tmux('select-window', '-t', pane, ';', 'select-pane', '-t', pane) !== undefined;
  if (selected) tmux('switch-client', '-t', pane);
  return selected;
}
