// Long texts are never kept. They are read again from their record when a page shows them.

import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { attempt } from '../../basics/errors.ts';
import { maskedText } from '../../basics/excerpt.ts';
import { isGzip } from '../../client/parsing/gzip.ts';
import { type CallText, readCallInput, readCallResult } from '../../client/records/call-text.ts';
import type { Excerpt, Source } from '../../client/records/events.ts';
import { wholeTextIn } from '../../client/records/whole-text.ts';
import { withFile } from './files.ts';
import { SNIFF_BYTES, scan, scannerFor } from './scan.ts';
import { readAt } from './tail.ts';

const GZIP_HEADER_BYTES = 16;

/** What `read` makes of the first record from this place on that it accepts. */
export function readAgain<Found>(
  { path, offset }: Source,
  read: (record: unknown) => Found | undefined,
): Found | undefined {
  let found: Found | undefined;
  const scanner = scannerFor((record) => {
    found ??= read(record);
  });
  attempt(() =>
    withFile(path, (file) => {
      // An archive can be unpacked only from its start.
      const from = isGzip(readAt(file, 0, GZIP_HEADER_BYTES)) ? 0 : offset;
      scan(file, scanner, from, () => found !== undefined || from + scanner.lines.length > offset + SNIFF_BYTES);
    }),
  );
  return found;
}

/** With its line breaks. The excerpt stands in where there is no file to read, or the text is hidden. */
export const readWholeText = ({ text, source }: Excerpt): string =>
  (source && readAgain(source, (record) => wholeTextIn(record, text))) || text;

/** Empty for a piped log, which has no file, and under `--redact`. */
export function readCallText({ callId = '', inputAt, resultAt }: ActivityEntry): CallText {
  const call = inputAt && readAgain(inputAt, (record) => readCallInput(record, callId));
  const result = resultAt && readAgain(resultAt, (record) => readCallResult(record, callId));
  const diff = result?.diff ?? call?.diff;
  return {
    input: call?.input && maskedText(call.input),
    output: result?.output && maskedText(result.output),
    diff: diff && maskedText(diff.join('\n')).split('\n'),
  };
}
