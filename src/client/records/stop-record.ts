// The last line that `crewtop run` adds to the log of a job that it stopped.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { recordParser, text } from '../parsing/schema.ts';
import { markOf, type RowReader } from './row.ts';

const parseStop = recordParser(() => z.object({ subtype: z.literal('stopped'), rule: text, evidence: text }));

export const readStopRecord: RowReader = (raw, row) => {
  const stop = row.origin === 'log' ? parseStop(raw) : undefined;
  if (!stop) return [];
  return [
    markOf(row, { type: 'job-stopped', rule: label(stop.rule ?? ''), evidence: label(stop.evidence ?? '', 400) }),
  ];
};
