// A checkpoint holds none of the conversation. Each text becomes its fingerprint, so equal texts stay equal.

import { PUBLIC_FIELDS } from '../../analysis/report/redact.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { Event } from '../../client/records/events.ts';

/** The folders, branches and names that the rules look up or join by. */
const KEPT_FIELDS = ['cwd', 'firstCwd', 'worktreePath', 'branch', 'name', 'recipient'];
/** An edit under this folder is not the work that a worktree misses. */
const CLIENT_FOLDER = '.claude/';

const PASSING = new Set([...PUBLIC_FIELDS, ...KEPT_FIELDS]);

const fingerprinted = (text: string) =>
  `${text.startsWith(CLIENT_FOLDER) ? CLIENT_FOLDER : ''}#${fingerprint(text).toString(36)}`;

/** Copies only what holds text. This runs on every event, and most of an event is figures. */
function filtered(value: unknown, field: string): unknown {
  if (typeof value === 'string') return value === '' || PASSING.has(field) ? value : fingerprinted(value);
  if (typeof value !== 'object' || value === null || field === 'stretch') return value;
  if (field === 'source') return undefined;
  if (Array.isArray(value)) return value.map((item) => filtered(item, field));
  let copy: Record<string, unknown> | undefined;
  for (const key in value) {
    const member = value[key as keyof object];
    const kept = filtered(member, key);
    if (kept === member) continue;
    copy ??= Object.assign<Record<string, unknown>, object>({}, value);
    copy[key] = kept;
  }
  return copy ?? value;
}

export const withoutText = (event: Event): Event => (event.kind === 'extent' ? event : (filtered(event, '') as Event));
