// A checkpoint holds none of the conversation. Each text becomes its fingerprint, so equal texts stay equal.
import { fingerprint } from '../../basics/plain.ts';
import { replaceEventText } from '../../client/records/event-text.ts';
import type { Event } from '../../client/records/events.ts';

/** An edit under this folder is not the work that a worktree misses. */
const CLIENT_FOLDER = '.claude/';

const fingerprinted = (text: string) =>
  `${text.startsWith(CLIENT_FOLDER) ? CLIENT_FOLDER : ''}#${fingerprint(text).toString(36)}`;

const FINGERPRINTS = { detail: fingerprinted, conversation: fingerprinted };

export const withoutText = (event: Event): Event => replaceEventText(event, FINGERPRINTS);
