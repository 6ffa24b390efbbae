import { isBefore } from '../../basics/version.ts';
import type { Mark } from '../../client/records/events.ts';
import type { StatusLineInput } from '../../client/records/status-line.ts';
import { ofType, onMain } from '../session/marks.ts';

const RESTARTS_AT_CLEAR = '2.1.211';
const CLEARING = new Set(['clear', 'reset', 'new']);

/** Older clients let it run on over `/clear`, so that it holds the session before this one too. */
export function statusLineTotal(
  input: StatusLineInput | undefined,
  marks: readonly Mark[],
  version: string | undefined,
): number | undefined {
  if (!input || !isBefore(input.version ?? version, RESTARTS_AT_CLEAR)) return input?.totalUsd;
  const [opening] = onMain(ofType(marks, 'prompt', 'command'));
  // The status line may run before the new transcript is written.
  const followsClear = opening ? opening.type === 'command' && CLEARING.has(opening.name) : input.isContextEmpty;
  return followsClear ? undefined : input.totalUsd;
}
