// The one-line records in which the client notes the session's title and permission mode.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { recordParser, text } from '../parsing/schema.ts';
import { markOf, type RowReader } from './row.ts';

const parseMode = recordParser(() => z.object({ permissionMode: text }));

export const readPermissionMode: RowReader = (raw, row) => {
  const mode = parseMode(raw)?.permissionMode;
  return mode ? [markOf(row, { type: 'mode', mode: label(mode) })] : [];
};

const parseTitle = recordParser(() => z.object({ summary: text, aiTitle: text, customTitle: text }));

export const readTitle: RowReader = (raw, row) => {
  const record = parseTitle(raw);
  const titles = [record?.summary, record?.aiTitle, record?.customTitle];
  const rank = titles.findLastIndex(Boolean);
  const title = label(titles[rank] ?? '');
  return title ? [markOf(row, { type: 'title', text: title, rank }, `${rank}:${fingerprint(title)}`)] : [];
};
