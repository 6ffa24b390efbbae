// A board has two searches: one for what the command line asked, and within its matches one for what is typed.
import type { TranscriptFile } from '../sources/projects.ts';
import { type SessionQuery, searchAsTyped, searchFor } from './query.ts';
import type { Match, Search } from './search.ts';

export class BoardSearch {
  readonly #asked: Search | undefined;
  #typed: Search | undefined;
  #typedText = '';

  constructor(query: SessionQuery) {
    this.#asked = searchFor(query);
  }

  get isActive(): boolean {
    return this.#asked !== undefined || this.#typed !== undefined;
  }

  /** False if that text is being looked for already. */
  type(text: string): boolean {
    if (text === this.#typedText) return false;
    [this.#typedText, this.#typed] = [text, searchAsTyped(text)];
    return true;
  }

  /** Goes on in this session from where it stopped. False if the deadline came before the answer. */
  lookIn(file: TranscriptFile, deadline = Infinity): boolean {
    if (this.#asked?.lookIn(file, deadline) === false) return false;
    return !this.isAskedFor(file.id) || (this.#typed?.lookIn(file, deadline) ?? true);
  }

  isAskedFor(id: string): boolean {
    return !this.#asked || this.#asked.matchIn(id) !== undefined;
  }

  /** `foundFor` is the typed text, if the match is one of that. */
  resultIn(id: string): { readonly match: Match; readonly foundFor?: string } | undefined {
    const [typed, asked] = [this.#typed?.matchIn(id), this.#asked?.matchIn(id)];
    return typed ? { match: typed, foundFor: this.#typedText } : asked && { match: asked };
  }
}
