// What crewtop asks of the terminal beyond styled text.
import { label } from '../basics/excerpt.ts';

const ESC = '\u001b';
const BELL = '\u0007';

type Environment = Readonly<Record<string, string | undefined>>;

const command = (body: string) => `${ESC}]${body}${BELL}`;

export const CLEAR_SCREEN = `${ESC}[H${ESC}[J`;

export interface Mode {
  readonly on: string;
  readonly off: string;
}

/** Terminals disagree on the width of some characters. Without wrapping, a row that comes out too long harms no other. */
export const NO_WRAPPING: Mode = { on: `${ESC}[?7l`, off: `${ESC}[?7h` };

/** Reports clicks and the wheel, in the SGR form. */
export const MOUSE: Mode = { on: `${ESC}[?1000h${ESC}[?1006h`, off: `${ESC}[?1006l${ESC}[?1000l` };

/** tmux hands this on to the terminal around it, where `allow-passthrough` is on. */
const throughTmux = (sequence: string) => `${ESC}Ptmux;${sequence.replaceAll(ESC, ESC + ESC)}${ESC}\\`;

export const clipboard = (text: string): string => command(`52;c;${Buffer.from(text).toString('base64')}`);

export function notification(text: string, env: Environment): string {
  const message = label(text).replaceAll(';', ',');
  const speaksRxvt = env.VTE_VERSION || /^(foot|rxvt)/.test(env.TERM ?? '');
  const sequence = command(speaksRxvt ? `777;notify;crewtop;${message}` : `9;crewtop: ${message}`);
  return BELL + (env.TMUX ? throughTmux(sequence) : sequence);
}
