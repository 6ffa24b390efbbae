import type { FileEdit } from '../../analysis/work/shared-edits.ts';
import { type Emit, MAIN } from '../../client/records/events.ts';
import { TranscriptFiles } from './transcript-files.ts';

/** Reads a session's files for its edits alone, in every thread. It keeps far less than a report needs. */
export class EditReader {
  /** Those that succeeded. */
  edits: FileEdit[] = [];
  /** Where the session began. */
  startCwd: string | undefined;
  /** When `/clear` began it, or 0. */
  clearedAt = 0;
  readonly path: string;
  #files: TranscriptFiles;
  /** By the ids of their calls. */
  readonly #unanswered = new Map<string, FileEdit>();

  constructor(path: string) {
    this.path = path;
    this.#files = this.#open();
  }

  /** Reads what is new. False if the deadline came first. */
  read(deadline = Infinity): boolean {
    const result = this.#files.read(deadline);
    if (result !== 'rewritten') return result !== 'behind';
    this.edits = [];
    this.#files = this.#open();
    return this.read(deadline);
  }

  #open(): TranscriptFiles {
    return new TranscriptFiles(this.path, this.#take, { depth: 'inputs' });
  }

  readonly #take: Emit = (_origin, _session, event) => {
    if (event.kind === 'extent' && event.thread === MAIN) this.startCwd ??= event.firstCwd;
    if (event.kind === 'mark' && event.type === 'command' && event.name === 'clear') this.clearedAt ||= event.at;
    if (event.kind === 'call' && event.file && event.subject) {
      this.#unanswered.set(event.id, { path: event.subject, at: event.at });
    }
    if (event.kind !== 'answer') return;
    const edit = this.#unanswered.get(event.id);
    if (edit && event.outcome === 'done') this.edits.push(edit);
    this.#unanswered.delete(event.id);
  };
}
