// Some clients leave no mark on the rows that a fork copies. Only another transcript in its folder then shows them.
import { dirname, join } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { byText, groupBy } from '../../basics/lists.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import { Copies } from '../../client/records/copies.ts';
import { parseEnvelope } from '../../client/records/envelope.ts';
import { scan } from './file-kind.ts';
import { namesIn, stampOf, statOf, withFile } from './files.ts';
import { readAt } from './tail.ts';

const HEAD_BYTES = [8 * 1024, 64 * 1024, 1024 * 1024];
const UUID_BYTES = 64;

/** The row that a conversation begins with, which a fork copies too. */
interface Root {
  readonly uuid: string;
  readonly isCompaction: boolean;
}

/** Every transcript of a folder is asked, so only bytes are looked at. */
function rootIn(file: number): Root | undefined {
  for (const length of HEAD_BYTES) {
    const head = readAt(file, 0, length).toString('latin1');
    for (const line of head.split('\n').slice(0, -1)) {
      const uuid = /"parentUuid": ?"/.test(line) ? undefined : /"uuid": ?"([^"]+)"/.exec(line)?.[1];
      if (uuid) return { uuid, isCompaction: /"subtype": ?"compact_boundary"/.test(line) };
    }
    if (head.length < length) break;
  }
  return undefined;
}

const rootOf = (path: string) => attempt(() => withFile(path, rootIn));

const folders = new Map<string, { stamp: string; byRoot: Map<string | undefined, string[]> }>();

function transcriptsByRoot(folder: string): Map<string | undefined, string[]> {
  const stats = statOf(folder);
  const stamp = stats ? stampOf(stats) : '';
  const known = folders.get(folder);
  if (known?.stamp === stamp) return known.byRoot;
  const names = namesIn(folder).filter((name) => name.endsWith('.jsonl') && !name.startsWith('agent-'));
  const byRoot = groupBy(
    names.map((name) => join(folder, name)),
    (path) => rootOf(path)?.uuid,
  );
  folders.set(folder, { stamp, byRoot });
  return byRoot;
}

function mentions(file: number, uuid: string): boolean {
  for (let at = 0; ; ) {
    const bytes = readAt(file, at);
    if (bytes.includes(uuid)) return true;
    if (bytes.length <= UUID_BYTES) return false;
    at += bytes.length - UUID_BYTES;
  }
}

/** A fork of a compacted session begins in the middle of its parent. */
function relativesOf(path: string, root: Root): string[] {
  const byRoot = transcriptsByRoot(dirname(path));
  const holdsRoot = (other: string) => attempt(() => withFile(other, (file) => mentions(file, root.uuid)));
  const related = root.isCompaction ? [...byRoot.values()].flat().filter(holdsRoot) : (byRoot.get(root.uuid) ?? []);
  return related.filter((other) => other !== join(path));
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
  const record = (raw: unknown) => {
    const envelope = parseEnvelope(raw);
    if (!envelope) return;
    const { type, uuid, leafUuid, sessionId, sessionKind, timestamp } = envelope;
    const at = Date.parse(timestamp ?? '') || 0;
    const isClaimed = !copies.sourceOf(envelope, at);
    if (type === 'last-prompt' && leafUuid) outline.leaves.push(leafUuid);
    if (!uuid || !sessionId) return;
    outline.sessionId = sessionId;
    outline.rows.set(uuid, { at, isClaimed, isBackground: sessionKind === 'bg', sessionId });
  };
  const scanner = new RecordScanner({ record, text: () => {}, damage: () => {} });
  attempt(() => withFile(path, (file) => scan(file, scanner, 0, () => false)));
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
  const leaves = outline.leaves.filter(isShared).flatMap((uuid) => outline.rows.get(uuid)?.at ?? []);
  const wentOnAt = rows.find(([uuid]) => !isShared(uuid))?.[1].at ?? 0;
  return ({ at, isBackground }) => [Number(isBackground), start, leaves.find((leaf) => leaf >= at) ?? NEVER, wentOnAt];
}

const bySigns = (a: readonly number[], b: readonly number[]) =>
  a.map((sign, index) => sign - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;

/** By uuid, the session that each copied row came from. Undefined until the transcript has its first message. */
export function copiedRowsOf(path: string): Map<string, string> | undefined {
  const root = rootOf(path);
  if (!root) return undefined;
  const copied = new Map<string, string>();
  const relatives = relativesOf(path, root);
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
