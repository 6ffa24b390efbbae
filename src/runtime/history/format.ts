// Format 2 of a stored entry, which docs/history.md describes. Users have these files, so every release must read them:
// change the types that they are turned into as you like, and give any change to the files a new format number.
import { crc32 } from 'node:zlib';
import { mergeBills } from '../../analysis/money/bills.ts';
import type { MissRow, UsageRow } from '../../analysis/money/books.ts';
import { type Gap, isGapKind } from '../../analysis/session/gaps.ts';
import { attempt } from '../../basics/errors.ts';
import { MINUTE, SECOND } from '../../basics/figures.ts';
import type { Tokens } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import type { Entry, FileMark, Incident, StoredTotal } from './entry.ts';
import { fromFormat1 } from './format-1.ts';

export const FORMAT = 2;

/** An index into the entry's `names`, or -1 for none. */
type Name = number;
type Place = readonly [quarter: number, role: number, agentId: Name, agentType: Name, branch: Name, model: Name];
type Counts = readonly [input: number, output: number, cacheRead: number, cacheWrite5m: number, cacheWrite1h: number];
type Usage = readonly [
  ...Place,
  billedAs: Name,
  ...Counts,
  smallestPrompt: number,
  largestPrompt: number,
  replies: number,
  webSearches: number,
  flags: number,
  coveredBy: number,
  skill: Name,
  readAfterPause: number,
];
type Miss = readonly [...Usage, cause: number, pauseSeconds: number];
type StoredIncident = readonly [...Place, skill: Name];
type StoredBill = readonly [model: Name, usd: number, ...Counts, webSearches: number];
type Amount = readonly [usd: number, bills: readonly StoredBill[]];
type Total = readonly [quarter: number, branch: Name, ...Amount, asWritten?: Amount];
type StoredGap = readonly [kind: string, count: number];

interface StoredSession {
  readonly id: string;
  readonly project: string;
  readonly stamp: string;
  readonly reader: string;
  readonly client: string | null;
  readonly isFork: boolean;
  readonly lastQuarter: number;
  readonly usage: readonly Usage[];
  readonly misses: readonly Miss[];
  readonly totals: readonly Total[];
  readonly consultations: readonly StoredIncident[];
  readonly denials: readonly StoredIncident[];
  readonly prompts: readonly StoredIncident[];
  readonly gaps: readonly StoredGap[];
  readonly files?: readonly FileMark[];
  readonly seen?: readonly number[];
  readonly opening: number;
  readonly lastCopy?: number;
  readonly keptQuarters: readonly number[];
  readonly keptGaps: readonly StoredGap[];
  readonly names: readonly string[];
}

// These belong to the format, and so do not follow the like-named constants of the rest of crewtop.
const QUARTER = 15 * MINUTE;
const STORED_ROLES = ['main', 'advisor', 'subagents', 'other'] as const;
const CAUSES = [undefined, 'pause', 'model change'] as const;
const [FAST, US_ONLY, BATCH, PLACEHOLDER] = [1, 2, 4, 8];

const countsOf = ({ input, output, cacheRead, cacheWrite5m, cacheWrite1h }: Tokens): Counts => [
  input,
  output,
  cacheRead,
  cacheWrite5m,
  cacheWrite1h,
];

const flagsOf = ({ terms = {}, isFinal }: UsageRow) =>
  (terms.fast ? FAST : 0) | (terms.usOnly ? US_ONLY : 0) | (terms.batch ? BATCH : 0) | (isFinal ? 0 : PLACEHOLDER);

function sessionOf(entry: Entry): StoredSession {
  const { books, incidents } = entry;
  const indices = new Map<string, number>();
  const name = (text: string | null | undefined): Name => {
    if (text && !indices.has(text)) indices.set(text, indices.size);
    return indices.get(text ?? '') ?? -1;
  };
  const quarter = (at: number) => Math.floor(at / QUARTER);
  const place = ({ at, role, agentId, agentType, branch, model }: Omit<Incident, 'kind'>): Place => [
    quarter(at),
    STORED_ROLES.indexOf(role),
    name(agentId),
    name(agentType),
    name(branch),
    name(model),
  ];
  const usage = (row: UsageRow): Usage => [
    ...place(row),
    name(row.billedAs),
    ...countsOf(row.tokens),
    row.smallestPrompt,
    row.largestPrompt,
    row.replies,
    row.webSearches ?? 0,
    flagsOf(row),
    row.coveredBy ?? -1,
    name(row.skill),
    row.readAfterPause ?? 0,
  ];
  const bill = ({ model, usd, tokens, webSearches = 0 }: Bill): StoredBill => [
    name(model),
    usd,
    ...countsOf(tokens),
    webSearches,
  ];
  const total = ({ at, branch, usd, bills, asWritten }: StoredTotal): Total => {
    const row = [quarter(at), name(branch), usd, bills.map(bill)] as const;
    return asWritten ? [...row, [asWritten.usd, asWritten.bills.map(bill)]] : row;
  };
  const incidentsOf = (kind: Incident['kind']) =>
    incidents.filter((one) => one.kind === kind).map((one): StoredIncident => [...place(one), name(one.skill)]);
  const gap = ({ kind, count }: Gap): StoredGap => [kind, count];
  return {
    id: entry.id,
    project: entry.project,
    stamp: entry.stamp,
    reader: entry.reader,
    client: books.version ?? null,
    isFork: books.isFork,
    lastQuarter: quarter(entry.lastAt),
    usage: books.rows.map(usage),
    misses: books.misses.map((miss) => [...usage(miss), CAUSES.indexOf(miss.cause), Math.ceil(miss.pause / SECOND)]),
    totals: books.totals.map(total),
    consultations: incidentsOf('consultation'),
    denials: incidentsOf('denial'),
    prompts: incidentsOf('prompt'),
    gaps: books.gaps.map(gap),
    files: entry.files,
    seen: entry.seen,
    opening: entry.opening,
    lastCopy: entry.lastCopy,
    keptQuarters: entry.keptQuarters.map(quarter),
    keptGaps: entry.keptGaps.map(gap),
    names: [...indices.keys()],
  };
}

// A year's entries are read at every run, and indexing their rows is several times quicker than destructuring them.

function usageRow(row: Usage | Miss, names: readonly string[]): UsageRow {
  const flags = row[16];
  const hasTerms = (flags & ~PLACEHOLDER) > 0;
  return {
    at: row[0] * QUARTER,
    role: STORED_ROLES[row[1]] ?? 'other',
    agentId: nameAt(row[2], names),
    agentType: nameAt(row[3], names),
    branch: nameAt(row[4], names),
    model: nameAt(row[5], names) ?? '',
    billedAs: nameAt(row[6], names) ?? '',
    tokens: { input: row[7], output: row[8], cacheRead: row[9], cacheWrite5m: row[10], cacheWrite1h: row[11] },
    smallestPrompt: row[12],
    largestPrompt: row[13],
    replies: row[14],
    webSearches: row[15],
    terms: hasTerms
      ? { fast: (flags & FAST) > 0, usOnly: (flags & US_ONLY) > 0, batch: (flags & BATCH) > 0 }
      : undefined,
    isFinal: !(flags & PLACEHOLDER),
    coveredBy: row[17] < 0 ? undefined : row[17],
    skill: nameAt(row[18], names),
    readAfterPause: row[19],
  };
}

const nameAt = (index: Name, names: readonly string[]) => (index < 0 ? undefined : names[index]);

function entryOf(session: StoredSession): Entry {
  const { names } = session;
  const incident = (kind: Incident['kind'], place: StoredIncident): Incident => ({
    kind,
    at: place[0] * QUARTER,
    role: STORED_ROLES[place[1]] ?? 'other',
    agentId: nameAt(place[2], names),
    agentType: nameAt(place[3], names),
    branch: nameAt(place[4], names),
    model: nameAt(place[5], names) ?? '',
    skill: nameAt(place[6], names),
  });
  const bill = (row: StoredBill): Bill => ({
    model: nameAt(row[0], names) ?? '',
    usd: row[1],
    tokens: { input: row[2], output: row[3], cacheRead: row[4], cacheWrite5m: row[5], cacheWrite1h: row[6] },
    webSearches: row[7],
  });
  const miss = (row: Miss): MissRow => ({ ...usageRow(row, names), cause: CAUSES[row[20]], pause: row[21] * SECOND });
  const gap = ([kind, count]: StoredGap): Gap => ({ kind: isGapKind(kind) ? kind : 'unread-records', count });
  const totals = session.totals.map((row) => ({
    at: row[0] * QUARTER,
    branch: nameAt(row[1], names),
    usd: row[2],
    bills: row[3].map(bill),
    asWritten: row[4] && { usd: row[4][0], bills: row[4][1].map(bill) },
  }));
  return {
    id: session.id,
    project: session.project,
    lastAt: session.lastQuarter * QUARTER,
    stamp: session.stamp,
    reader: session.reader,
    books: {
      version: session.client ?? undefined,
      isFork: session.isFork,
      rows: session.usage.map((row) => usageRow(row, names)),
      misses: session.misses.map(miss),
      totals,
      // Only a log starts from an earlier total, and only transcripts are stored.
      carriedUsd: 0,
      runBills: mergeBills(totals.at(-1)?.bills ?? []),
      gaps: session.gaps.map(gap),
    },
    incidents: [
      ...session.consultations.map((place) => incident('consultation', place)),
      ...session.denials.map((place) => incident('denial', place)),
      ...session.prompts.map((place) => incident('prompt', place)),
    ],
    files: session.files,
    seen: session.seen,
    opening: session.opening,
    lastCopy: session.lastCopy,
    keptQuarters: session.keptQuarters.map((quarter) => quarter * QUARTER),
    keptGaps: session.keptGaps.map(gap),
  };
}

export function encodeEntry(entry: Entry): string {
  const session = JSON.stringify(sessionOf(entry));
  return `{"format":${FORMAT},"crc32":${crc32(session)},"session":${session}}\n`;
}

export type Decoded =
  | { readonly state: 'sound'; readonly entry: Entry }
  | { readonly state: 'damaged' }
  | { readonly state: 'newer'; readonly format: number };

/** Every format opens in this way, whatever follows. */
const OPENING = /^\s*\{\s*"format"\s*:\s*(\d+)/;
const SESSION_KEY = '"session":';

export function decodeEntry(text: string): Decoded {
  const file = attempt(() => JSON.parse(text.trim()));
  const format = Number(file?.format ?? OPENING.exec(text)?.[1]);
  if (format > FORMAT) return { state: 'newer', format };
  const entry = attempt(() => {
    const asWritten = text.slice(text.indexOf(SESSION_KEY) + SESSION_KEY.length, text.lastIndexOf('}'));
    // A file that an editor has spaced anew is still sound.
    const isSound = file.crc32 === crc32(asWritten) || file.crc32 === crc32(JSON.stringify(file.session));
    if (!isSound || !(format >= 1)) return undefined;
    return entryOf((format === 1 ? fromFormat1(file.session) : file.session) as StoredSession);
  });
  return entry ? { state: 'sound', entry } : { state: 'damaged' };
}
