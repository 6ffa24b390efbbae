import type { Channel } from '../monitor/channel.ts';
import type { AlertFlags } from './alert-handler.ts';
import type { Flags } from './options.ts';

export interface ShowFlags extends Flags, AlertFlags {
  /** False under `--no-mouse`. */
  readonly mouse?: boolean;
}

export const hasScreen = (): boolean => process.stdout.isTTY === true;

/** The screen on a terminal, and plain lines anywhere else. */
export async function show(channel: Channel, flags: ShowFlags): Promise<void> {
  if (hasScreen()) await (await import('./screen.ts')).runScreen(channel, flags);
  else await (await import('./narrate.ts')).narrate(channel, flags);
}
