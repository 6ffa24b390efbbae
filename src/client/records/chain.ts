// Each row of a transcript names the one that it follows. That shows a row that is missing, and a rewind.
import type { Envelope } from './envelope.ts';
import { type Event, MAIN, type Mark } from './events.ts';
import { markOf, type Row } from './row.ts';

export interface ChainState {
  /** The last row that had a uuid. That is empty after a damaged line, which may be the next row's parent. */
  last?: { readonly uuid: string; readonly line: number };
  /** The main thread's latest reply, or the prompt that went back past it. */
  tip?: { readonly id: string; readonly seq: number; readonly at: number; readonly hasParent: boolean };
}

const isMainReply = ({ kind, thread }: Event) => kind === 'reply' && thread === MAIN;
const isInput = (event: Event) => event.kind === 'mark' && (event.type === 'prompt' || event.type === 'command');

export class RowChain {
  readonly #state: ChainState;
  /** By its uuid, each row's line. A row on a side branch has the line where that branch left. */
  readonly #lines = new Map<string, number>();

  constructor(state: ChainState) {
    this.#state = state;
  }

  break(seq: number): void {
    this.#add('', seq);
  }

  follow({ type, uuid, parentUuid }: Envelope, events: readonly Event[], row: Row): Mark | undefined {
    if (!uuid) return undefined;
    const { last, tip } = this.#state;
    const parent = parentUuid ? this.#lineOf(parentUuid) : undefined;
    // A file may open with a message that follows a row of another file.
    const lacksParent =
      Boolean(parentUuid) &&
      parent === undefined &&
      (last ? last.uuid !== '' : type !== 'user' && type !== 'assistant');
    const reply = events.find(isMainReply);
    const isAside = !reply && parent !== undefined && parent < (tip?.seq ?? 0);
    const startsAfresh = parentUuid === null && tip?.hasParent === true;
    // Some clients write a reply ahead of the prompt that led to it.
    const goesBack =
      row.thread === MAIN && (isAside || startsAfresh) && events.some(isInput) && row.at > (tip?.at ?? 0);

    this.#add(uuid, isAside && !events.some(isInput) ? parent : row.seq);
    if (goesBack || (reply && reply.id !== tip?.id))
      this.#state.tip = { id: reply?.id ?? uuid, seq: row.seq, at: row.at, hasParent: goesBack || Boolean(parentUuid) };
    if (goesBack) return markOf(row, { type: 'rewind', backTo: parent ?? 0 });
    return lacksParent ? markOf(row, { type: 'missing-row' }) : undefined;
  }

  #lineOf(uuid: string): number | undefined {
    const { last } = this.#state;
    return uuid === last?.uuid ? last.line : this.#lines.get(uuid);
  }

  #add(uuid: string, line: number): void {
    const { last } = this.#state;
    if (last?.uuid) this.#lines.set(last.uuid, last.line);
    this.#state.last = { uuid, line };
  }
}
