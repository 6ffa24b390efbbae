import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inOurWindow, jumpToClient } from '../../src/runtime/sources/tmux.ts';
import { scratch } from '../support/scratch.js';
import { eventually, hasTmux, terminalIn } from '../terminal/tmux.js';

/** A server with a second window, whose shell runs a child that plays the client. */
async function server() {
  const home = scratch();
  const terminal = terminalIn(home);
  const command = 'sleep 600 & echo $! > pid; sleep 600';
  const pane = terminal.tmux('new-window', '-d', '-P', '-F', '#{pane_id}', command).trim();
  const pid = await eventually(() => Number(home.sh('grep . pid')));
  return { terminal, pane, client: { pid, tmux: `0:@1.${pane}` } };
}

function runIn({ terminal }, pane) {
  vi.stubEnv('TMUX', `${terminal.state('#{socket_path}')},0,0`);
  vi.stubEnv('TMUX_PANE', pane);
  onTestFinished(() => vi.unstubAllEnvs());
}

describe.skipIf(!hasTmux)('with the same pane id in two servers', () => {
  test('only the client in our own window is beside us', async () => {
    const [ours, theirs] = [await server(), await server()];
    expect(theirs.client.tmux).toBe(ours.client.tmux);
    runIn(ours, ours.pane);
    expect(inOurWindow([theirs.client, ours.client])).toEqual([ours.client]);
    runIn(ours, '%0');
    expect(inOurWindow([theirs.client, ours.client])).toEqual([]);
  });

  test('a jump goes only to the pane that holds the process', async () => {
    const [ours, theirs] = [await server(), await server()];
    runIn(ours, '%0');
    expect([jumpToClient(theirs.client), ours.terminal.state('#{pane_id}')]).toEqual([false, '%0']);
    expect([jumpToClient(ours.client), ours.terminal.state('#{pane_id}')]).toEqual([true, ours.pane]);
  });
});
