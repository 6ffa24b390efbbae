import type { Mark } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';

/** A log that is joined to its transcript tells of each failure again, without its command, and may name only its event. */
export function hookFailuresIn(marks: readonly Mark[]): readonly (Mark & Mark<'hook-failure'>)[] {
  const failures = ofType(marks, 'hook-failure');
  const named = new Set(failures.flatMap(({ hook, command }) => (command ? [hook, hook.split(':')[0]] : [])));
  return failures.filter(({ hook, command }) => command || !named.has(hook));
}
