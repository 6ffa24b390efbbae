// A command such as `/plan TEXT` or `!ls` is a prompt if the model answers it. Its own record does not say.
import { countWhile } from '../../basics/lists.ts';
import { MAIN, type Mark } from '../../client/records/events.ts';
import { between, ofType, onMain } from '../session/marks.ts';
import type { ReplyGroup } from './reply-groups.ts';

/** A reply after one of these belongs to what went before. */
const NEVER_ANSWERED = new Set(['compact', 'clear', 'model']);

/** `marks`, with a prompt after each such command. `groups` are the main thread's. */
export function withAnsweredCommands(marks: readonly Mark[], groups: readonly ReplyGroup[]): readonly Mark[] {
  const typed = ofType(marks, 'command').filter((mark) => mark.typed && mark.thread === MAIN);
  if (typed.length === 0) return marks;
  const inputs = onMain(ofType(marks, 'prompt', 'command')).filter((mark) => mark.type === 'prompt' || mark.typed);
  const prompts = new Map<Mark, Mark>();
  for (const command of typed) {
    const { name, typed: words, ...place } = command;
    const reply = groups[countWhile(groups, ({ first }) => first.seq < place.seq)]?.first;
    if (!words || !reply || NEVER_ANSWERED.has(name) || between(inputs, command, reply).length > 0) continue;
    prompts.set(command, { ...place, ...words, id: `prompt:${place.id}`, type: 'prompt', automatic: false, size: 0 });
  }
  return prompts.size === 0 ? marks : marks.flatMap((mark) => [mark, prompts.get(mark) ?? []].flat());
}
