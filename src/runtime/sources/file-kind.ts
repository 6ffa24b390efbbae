// Looks at the start of a file, to tell what it is without reading it all.
import { causeOf, InputError } from '../../basics/errors.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import { originOf, parseEnvelope } from '../../client/records/envelope.ts';
import type { Origin } from '../../client/records/events.ts';
import { RecordReader } from '../../client/records/reader.ts';
import { withFile } from './files.ts';
import { FIRST_READ_BYTES, SNIFF_BYTES, scan } from './scan.ts';
import { readAt } from './tail.ts';

/** `unwritten`: nothing yet, or only a client's warning or part of a first record. */
export function kindOfFile(path: string): Origin | 'unwritten' | 'foreign' {
  const reader = new RecordReader({ path }, () => {});
  let origin: Origin | undefined;
  const scanner = new RecordScanner({
    record(raw) {
      const envelope = parseEnvelope(raw);
      origin ??= envelope && originOf(envelope);
    },
    text: (line, offset) => reader.text(line, offset),
    damage: () => {},
  });
  try {
    return withFile(path, (file) => {
      const whole = scan(
        file,
        scanner,
        0,
        (read) => origin !== undefined || Math.max(read, scanner.lines.length) > SNIFF_BYTES,
      );
      if (origin) return origin;
      if (scanner.obstacle) throw new Error(scanner.obstacle);
      const warned = reader.state.held.some((event) => event.kind === 'mark' && event.type === 'untrusted');
      const opening = readAt(file, 0, FIRST_READ_BYTES).toString().trim();
      const halfRecord = opening.startsWith('{"') && scanner.lines.lineStart === 0;
      const isBlank = opening === '' || scanner.lines.length === 0;
      return whole && (warned || halfRecord || scanner.isCutArchive || isBlank) ? 'unwritten' : 'foreign';
    });
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  }
}
