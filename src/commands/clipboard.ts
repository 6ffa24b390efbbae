import { spawnSync } from 'node:child_process';
import { SECOND } from '../basics/figures.ts';
import { insideTmux } from '../runtime/sources/tmux.ts';
import { clipboard } from '../screen/escapes.ts';

/** tmux ignores OSC 52 from a popup, and by default from a pane, so it is given the text itself and passes it on. */
const copyThroughTmux = (input: string) =>
  spawnSync('tmux', ['load-buffer', '-w', '-'], { input, timeout: SECOND }).status === 0;

export function copyToClipboard(text: string, terminal: NodeJS.WritableStream): void {
  if (!insideTmux() || !copyThroughTmux(text)) terminal.write(clipboard(text));
}
