// Tells a session's files that have only grown from those that were cut, rewritten or removed. A mark depends on neither
// path nor inode, so a file that has been moved or copied is still the same file.
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { attempt } from '../../basics/errors.ts';
import { groupBy } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { withFile } from '../sources/files.ts';
import { readAt } from '../sources/tail.ts';
import type { FileMark } from './entry.ts';
import type { ListedFile } from './transcript-list.ts';

/** A file's last bytes, which any earlier edit shifts unless it keeps the length. It is part of the stored format. */
const CHECKED_BYTES = 256 * 1024;

const nameOf = ({ path }: ListedFile) => fingerprint(basename(path));

function checksumBefore(end: number, { path }: ListedFile): number {
  const length = Math.min(end, CHECKED_BYTES);
  return attempt(() => withFile(path, (file) => crc32(readAt(file, end - length, length)))) ?? -1;
}

export const marksOfFiles = (files: readonly ListedFile[]): FileMark[] =>
  files.map((file) => [nameOf(file), file.size, checksumBefore(file.size, file)]);

export function stillBeginAlike(files: readonly ListedFile[], marks: readonly FileMark[]): boolean {
  const byName = groupBy(files, nameOf);
  return marks.every(([name, size, checksum]) =>
    byName.get(name)?.some((file) => file.size >= size && checksumBefore(size, file) === checksum),
  );
}
