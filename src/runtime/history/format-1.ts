// Entries of format 1. They lack prompts, skills, pauses, and all that tells one reply or one file from another.

import type { Entry } from './entry.ts';
import { UNKNOWN } from './groupings.ts';
import type { FileChange } from './merge.ts';

type Row = readonly number[];

/** The keys that differ from format 2. */
interface Format1 {
  readonly names: readonly string[];
  readonly usage: readonly Row[];
  /** Rows of `usage`, each with its cause. */
  readonly misses: readonly Row[];
  readonly totals: readonly (readonly [quarter: number, branch: number, usd: number, bills: readonly Row[]])[];
  readonly consultations: readonly Row[];
  readonly denials: readonly Row[];
}

/** Format 2 only adds numbers to the ends of its rows, but for a miss, whose cause has moved. */
export function fromFormat1(old: Format1): object {
  const unknown = old.names.length;
  const withSkill = (row: Row) => [...row, unknown];
  return {
    ...old,
    usage: old.usage.map((row) => [...withSkill(row), 0]),
    misses: old.misses.map((row) => [...withSkill(row.slice(0, -1)), 0, row.at(-1), 0]),
    totals: old.totals.map(([quarter, branch, usd, bills]) => [quarter, branch, usd, bills.map((row) => [...row, 0])]),
    consultations: old.consultations.map(withSkill),
    denials: old.denials.map(withSkill),
    prompts: [],
    opening: 0,
    // It kept the figures of subagents whose files were gone, and did not say which they were.
    keptQuarters: old.usage.filter(([, , agentId]) => agentId !== -1).map(([quarter]) => quarter),
    keptGaps: [],
    names: [...old.names, UNKNOWN],
  };
}

/** Its stamp opens with the size of the session's files. It also took the stamp of a transcript that had been emptied. */
export function changeSinceFormat1(stored: Entry, fresh: Entry, bytes: number): FileChange {
  const bytesThen = Number.parseInt(stored.stamp, 10);
  if (bytes < bytesThen || fresh.lastAt < stored.lastAt) return 'altered';
  return bytes === bytesThen ? 'grown' : 'unknown';
}
