// Some clients leave no mark on the rows that a fork copies. Only another transcript in its folder then shows them.
import { attempt } from '../../basics/errors.ts';
import { byText, countWhile } from '../../basics/lists.ts';
import { Copies, markedSourceOf } from '../../client/records/copies.ts';
import { type Envelope, parseEnvelope } from '../../client/records/envelope.ts';
import { withFile } from './files.ts';
import { relativesOf } from './relatives.ts';
import { scan, scannerFor } from './scan.ts';

function readEnvelopes(path: string, take: (envelope: Envelope) => void, isEnough = () => false): void {
  const scanner = scannerFor((raw) => {
    const envelope = parseEnvelope(raw);
    if (envelope) take(envelope);
  });
  attempt(() => withFile(path, (file) => scan(file, scanner, 0, isEnough)));
}

/** Whether its first reply says that it is a copy. A fork of it would say so too. */
function opensWithMarkedCopy(path: string): boolean {
  let isMarked: boolean | undefined;
  const take = (envelope: Envelope) => {
    if (envelope.type === 'assistant') isMarked ??= markedSourceOf(envelope) !== undefined;
  };
  readEnvelopes(path, take, () => isMarked !== undefined);
  return isMarked === true;
}

interface OutlinedRow {
  readonly at: number;
  /** Its own file does not say that it is a copy. */
  readonly isClaimed: boolean;
  readonly isBackground: boolean;
  readonly sessionId: string;
}

interface Outline {
  readonly sessionId: string;
  readonly rows: ReadonlyMap<string, OutlinedRow>;
  /** The rows at which the client noted that the conversation stood. A fork copies no such note. */
  readonly leaves: readonly string[];
}

function outlineOf(path: string): Outline {
  const outline = { sessionId: '', rows: new Map<string, OutlinedRow>(), leaves: [] as string[] };
  const copies = new Copies();
  readEnvelopes(path, (envelope) => {
    const { type, uuid, leafUuid, sessionId, sessionKind, timestamp } = envelope;
    const at = Date.parse(timestamp ?? '') || 0;
    const isClaimed = !copies.sourceOf(envelope, at);
    if (type === 'last-prompt' && leafUuid) outline.leaves.push(leafUuid);
    if (!uuid || !sessionId) return;
    outline.sessionId = sessionId;
    outline.rows.set(uuid, { at, isClaimed, isBackground: sessionKind === 'bg', sessionId });
  });
  return outline;
}

const NEVER = Number.MAX_SAFE_INTEGER;

/**
 * Gives the signs that this transcript first wrote a row that its `family` shares: the strongest first, the lower the
 * better. Files' times say nothing, since a parent may be resumed later.
 */
function claimsOf(outline: Outline, family: readonly Outline[]): (row: OutlinedRow) => number[] {
  const isShared = (uuid: string) =>
    family.some((other) => other.sessionId !== outline.sessionId && other.rows.has(uuid));
  const rows = [...outline.rows];
  const start = rows.reduce((first, [, { at }]) => Math.min(first, at || NEVER), NEVER);
  const leaves = outline.leaves
    .filter(isShared)
    .flatMap((uuid) => outline.rows.get(uuid)?.at ?? [])
    .sort((a, b) => a - b);
  const wentOnAt = rows.find(([uuid]) => !isShared(uuid))?.[1].at ?? 0;
  return ({ at, isBackground }) => [
    Number(isBackground),
    start,
    leaves[countWhile(leaves, (leaf) => leaf < at)] ?? NEVER,
    wentOnAt,
  ];
}

const bySigns = (a: readonly number[], b: readonly number[]) =>
  a.map((sign, index) => sign - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;

/** By uuid, the session that each copied row came from. Undefined until the transcript has its first message. */
export function copiedRowsOf(path: string): Map<string, string> | undefined {
  const related = relativesOf(path);
  if (!related) return undefined;
  const copied = new Map<string, string>();
  // What a marked fork shares with an unmarked transcript is marked already, so neither need be read through.
  const relatives = related.filter((other) => opensWithMarkedCopy(other) === opensWithMarkedCopy(path));
  if (relatives.length === 0) return copied;

  const own = outlineOf(path);
  const family = [own, ...relatives.map(outlineOf).filter(({ sessionId }) => sessionId !== own.sessionId)];
  const members = family.map((outline) => ({ ...outline, signsOf: claimsOf(outline, family) }));
  for (const [uuid, { at }] of own.rows) {
    const [first] = members
      .flatMap(({ sessionId, rows, signsOf }) => {
        const row = rows.get(uuid);
        return row?.isClaimed && row.at === at && row.sessionId === sessionId ? { sessionId, signs: signsOf(row) } : [];
      })
      .sort((a, b) => bySigns(a.signs, b.signs) || byText(a.sessionId, b.sessionId));
    if (first && first.sessionId !== own.sessionId) copied.set(uuid, first.sessionId);
  }
  return copied;
}
