// A checkpoint holds none of the conversation. Each text becomes its fingerprint, so equal texts stay equal.
import { extended } from '../basics/objects.ts';
import { fingerprint } from '../basics/plain.ts';
import { filterText } from '../basics/text-filter.ts';
import type { Event } from '../formats/events.ts';
import { PUBLIC_FIELDS } from '../report/redact.ts';

/** The folders, branches and names that the rules look up or join by. */
const KEPT_FIELDS = ['cwd', 'firstCwd', 'worktreePath', 'branch', 'name', 'recipient'];
/** An edit under this folder is not the work that a worktree misses. */
const CLIENT_FOLDER = '.claude/';

const NO_PATHS = { stretch: undefined, source: undefined };

const filter = filterText(
  new Set([...PUBLIC_FIELDS, ...KEPT_FIELDS]),
  (text) => `${text.startsWith(CLIENT_FOLDER) ? CLIENT_FOLDER : ''}#${fingerprint(text).toString(36)}`,
);

export const withoutText = (event: Event): Event =>
  event.kind === 'extent'
    ? event
    : Object.assign(filter(extended(event, NO_PATHS) as Event), { stretch: event.stretch });
