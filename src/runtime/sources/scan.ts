// Reads records from part of a file, where following all of it would cost too much.
import { RecordScanner, type RecordSink } from '../../client/parsing/scanner.ts';
import { readAt } from './tail.ts';

export const FIRST_READ_BYTES = 16 * 1024;
/** A file with no record in this much is refused unread. It leaves room for one line of the greatest length. */
export const SNIFF_BYTES = 80 * 1024 * 1024;

/** A scanner that passes over other text, and over damage. */
export const scannerFor = (record: RecordSink['record']): RecordScanner =>
  new RecordScanner({ record, text: () => {}, damage: () => {} });

/** Feeds the scanner until `enough`. Returns whether it came to the end of the file. */
export function scan(file: number, scanner: RecordScanner, from: number, enough: (read: number) => boolean): boolean {
  for (let read = 0; !enough(read); ) {
    const bytes = readAt(file, from + read, Math.max(FIRST_READ_BYTES, read));
    if (bytes.length === 0) {
      scanner.pause();
      return true;
    }
    scanner.push(bytes);
    read += bytes.length;
  }
  return false;
}
