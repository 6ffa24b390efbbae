// Searches sessions' transcripts, a slice of time after another. It keeps an excerpt of each match, and stores nothing.
import { SECOND } from '../../basics/figures.ts';
import type { TextMap } from '../../basics/private-text.ts';
import type { SearchedText } from '../../client/records/searched-text.ts';
import type { TranscriptFile } from '../sources/projects.ts';

export interface Match {
  readonly kind: SearchedText['kind'] | 'file';
  /** One short line, with its secrets masked. */
  readonly excerpt: string;
  /** The part of the excerpt that was looked for, as it is spelt there. */
  readonly found?: string;
}

export const MATCH_TEXT: TextMap<Match> = { excerpt: 'conversation', found: 'conversation' };

/** Looks for a match in one session, and yields every few milliseconds. */
export type Finder = (file: TranscriptFile) => Generator<void, Match | undefined>;

const STEP_MS = 10;
/** A live session grows all the time, and is searched from its start. */
const SEARCH_AGAIN_AFTER = 15 * SECOND;

/** For a finder: reads to the end, a step at a time. */
export function* readInSteps(reader: { read(deadline: number): boolean }): Generator<void, void> {
  while (!reader.read(performance.now() + STEP_MS)) yield;
}

/** Both must match. The match is that of the first. */
export const both = (first: Finder, second: Finder): Finder =>
  function* (file) {
    const match = yield* first(file);
    return match && (yield* second(file)) && match;
  };

export const either = (first: Finder, second: Finder): Finder =>
  function* (file) {
    return (yield* first(file)) ?? (yield* second(file));
  };

interface Attempt {
  readonly size: number;
  readonly at: number;
  /** Absent once it has finished. */
  steps?: ReturnType<Finder>;
  match?: Match;
}

export class Search {
  readonly #finder: Finder;
  /** By session id. */
  readonly #attempts = new Map<string, Attempt>();

  constructor(finder: Finder) {
    this.#finder = finder;
  }

  matchIn(id: string): Match | undefined {
    return this.#attempts.get(id)?.match;
  }

  /** Goes on in this session from where it stopped. False if the deadline came before the answer. */
  lookIn(file: TranscriptFile, deadline = Infinity): boolean {
    const attempt = this.#attemptAt(file);
    while (attempt.steps && performance.now() < deadline) {
      const step = attempt.steps.next();
      if (step.done) [attempt.steps, attempt.match] = [undefined, step.value];
    }
    return !attempt.steps;
  }

  #attemptAt(file: TranscriptFile): Attempt {
    const [known, at] = [this.#attempts.get(file.id), performance.now()];
    if (known && (known.match || known.steps || known.size === file.size || at - known.at < SEARCH_AGAIN_AFTER)) {
      return known;
    }
    const attempt = { size: file.size, at, steps: this.#finder(file) };
    this.#attempts.set(file.id, attempt);
    return attempt;
  }
}
