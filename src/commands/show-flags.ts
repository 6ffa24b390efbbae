import type { AlertFlags } from './alert-handler.ts';
import type { Flags } from './options.ts';

/** The flags of a command that shows a run as it goes. */
export interface ShowFlags extends Flags, AlertFlags {
  /** False under `--no-mouse`. */
  readonly mouse?: boolean;
}
