import type { Channel } from '../monitor/channel.ts';
import type { Flags } from './options.ts';

export type ShowFlags = Flags & { readonly notify?: boolean };

/** The screen on a terminal, and plain lines anywhere else. */
export async function show(channel: Channel, flags: ShowFlags): Promise<void> {
  await (await import('./narrate.ts')).narrate(channel, flags);
}
