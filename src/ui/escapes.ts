// What crewtop asks of the terminal beyond styled text.
import { label } from '../basics/plain.ts';

const ESC = '\u001b';
const BELL = '\u0007';

type Environment = Readonly<Record<string, string | undefined>>;

const command = (body: string) => `${ESC}]${body}${BELL}`;

/** Moves the cursor to a cell, counted from zero, and blanks so many from there. */
export const blankAt = (row: number, column: number, cells: number): string =>
  `${ESC}[${row + 1};${column + 1}H${ESC}[${cells}X`;

/** Shown in one step, and without wrapping, so that no row can scroll the screen. The cursor is left at the top. */
export const atOnce = (output: string): string => `${ESC}[?2026h${ESC}[?7l${output}${ESC}[H${ESC}[?7h${ESC}[?2026l`;

/** tmux hands this on to the terminal around it, where `allow-passthrough` is on. */
const throughTmux = (sequence: string) => `${ESC}Ptmux;${sequence.replaceAll(ESC, ESC + ESC)}${ESC}\\`;

/** tmux takes the plain form itself where `set-clipboard` is on, so both are sent. */
export function clipboard(text: string, env: Environment): string {
  const sequence = command(`52;c;${Buffer.from(text).toString('base64')}`);
  return env.TMUX ? sequence + throughTmux(sequence) : sequence;
}

export function notification(text: string, env: Environment): string {
  const message = label(text).replaceAll(';', ',');
  const speaksRxvt = env.VTE_VERSION || /^(foot|rxvt)/.test(env.TERM ?? '');
  const sequence = command(speaksRxvt ? `777;notify;crewtop;${message}` : `9;crewtop: ${message}`);
  return BELL + (env.TMUX ? throughTmux(sequence) : sequence);
}
