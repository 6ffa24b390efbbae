import { attempt } from '../basics/errors.ts';
import type { RegistryEntry } from '../formats/registry.ts';

const TIMEOUT_MS = 1000;

// Loading the module costs every command a few milliseconds, and few of them need it.
const tmux = (...args: string[]): string | undefined =>
  attempt(() =>
    process
      .getBuiltinModule('node:child_process')
      .execFileSync('tmux', args, { encoding: 'utf8', timeout: TIMEOUT_MS, stdio: ['ignore', 'pipe', 'ignore'] }),
  );

export const insideTmux = (): boolean => Boolean(process.env.TMUX);

/** Nothing else of the entry's text is ever given to tmux. */
const paneOf = (place: string | undefined) => /\.(%\d+)$/.exec(place ?? '')?.[1];

export function inOurWindow<Entry extends RegistryEntry>(entries: readonly Entry[]): Entry[] {
  if (!insideTmux() || !entries.some((entry) => entry.tmux)) return [];
  const target = process.env.TMUX_PANE ? ['-t', process.env.TMUX_PANE] : [];
  const places =
    tmux('list-panes', ...target, '-F', '#{window_id}.#{pane_id}')
      ?.trim()
      .split('\n') ?? [];
  const window = places[0]?.split('.')[0];
  return entries.filter(
    ({ tmux: place = '' }) => place.includes(`:${window}.`) || places.some((own) => paneOf(own) === paneOf(place)),
  );
}

export function jumpToPane(place: string | undefined): boolean {
  const pane = paneOf(place);
  if (!pane || !insideTmux()) return false;
  const selected = tmux('select-window', '-t', pane, ';', 'select-pane', '-t', pane) !== undefined;
  if (selected) tmux('switch-client', '-t', pane);
  return selected;
}
