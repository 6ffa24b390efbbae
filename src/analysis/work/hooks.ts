import type { Mark } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';

/** A log that is joined to its transcript tells of each failure again, without its command. */
export function hookFailuresIn(marks: readonly Mark[]): readonly (Mark & Mark<'hook-failure'>)[] {
  const failures = ofType(marks, 'hook-failure');
  const named = new Set(failures.flatMap(({ hook, command }) => (command ? hook : [])));
  return failures.filter(({ hook, command }) => command || !named.has(hook));
}
