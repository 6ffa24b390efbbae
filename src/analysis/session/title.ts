import { label } from '../../basics/excerpt.ts';
import { maxBy } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { Mark } from '../../client/records/events.ts';

/** A name that the person gave beats one that the client made. Among equals, the one written last stands. */
export const titleOf = (titles: readonly Mark<'title'>[]): ConversationText | undefined =>
  maxBy(titles.toReversed(), ({ rank }) => rank)?.text;

/** What stands for a session that has no title. */
export const promptAsTitle = (prompt: Mark<'prompt'> | undefined): ConversationText | undefined =>
  prompt && label(prompt.text, 120);
