// The file of `run --summary`: JSON replaces it, and Markdown is added to it, as a CI's summary expects.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { JudgedRun } from '../analysis/guard/runs.ts';
import { causeOf, InputError } from '../basics/errors.ts';
import { outputLine, plainJson } from '../basics/plain.ts';
import { summaryJson, summaryMarkdown } from '../outputs/job-summary.ts';
import type { Conclusion } from '../runtime/job/conclusion.ts';
import { statOf } from '../runtime/sources/files.ts';

export class SummaryFile {
  readonly isJson: boolean;
  readonly #path: string;

  /** A path that cannot be written is refused here, before the job has spent anything. */
  constructor(named: string, log: string | undefined) {
    this.#path = resolve(named);
    this.isJson = /\.json$/i.test(named);
    if (log !== undefined && resolve(log) === this.#path)
      throw new InputError('--summary and --log name the same file');
    // The reader of a named pipe would take this first write for the whole.
    if (!statOf(this.#path)?.isFIFO()) this.#put('');
  }

  write(judged: JudgedRun, conclusion?: Conclusion): void {
    const gap = statOf(this.#path)?.size ? '\n' : '';
    if (this.isJson) this.#put(`${plainJson(summaryJson(judged, conclusion))}\n`);
    else this.#put(gap + summaryMarkdown(judged, conclusion).map(outputLine).join('\n'));
  }

  #put(text: string): void {
    try {
      // The job may have removed the folder.
      mkdirSync(dirname(this.#path), { recursive: true });
      writeFileSync(this.#path, text, { flag: this.isJson ? 'w' : 'a' });
    } catch (error) {
      throw new InputError(`cannot write --summary ${this.#path}: ${causeOf(error)}`);
    }
  }
}
