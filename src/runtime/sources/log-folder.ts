// People often name a folder of logs where they mean its files.
import { join, relative } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { groupBy } from '../../basics/lists.ts';
import { shellQuoted } from '../../basics/shell-quote.ts';
import { kindOfFile } from './file-kind.ts';
import { namesIn, statOf } from './files.ts';

/** So many of a folder's files are opened, to see whether it holds logs. */
const FILES_SAMPLED = 5;
const LOG_ENDING = /\.(jsonl|ndjson|json|log|txt|out)(\.gz)?$/;

/** Such as `logs/*.jsonl`. Undefined if it holds no log. */
export function logsPatternIn(path: string): string | undefined {
  const byEnding = groupBy(namesIn(path), (name) => LOG_ENDING.exec(name)?.[0]);
  const isLog = (name: string) => {
    const file = join(path, name);
    return statOf(file)?.isFile() && attempt(() => ['log', 'transcript'].includes(kindOfFile(file)));
  };
  const [ending] = [...byEnding].find(([ending, names]) => ending && names.slice(0, FILES_SAMPLED).some(isLog)) ?? [];
  if (!ending) return undefined;
  const near = attempt(() => relative(process.cwd(), path)) ?? path;
  const folder = near.startsWith('..') ? path : near;
  return `${folder && `${shellQuoted(folder)}/`}*${ending}`;
}

export function howToNameLogs(path: string): string | undefined {
  const logs = logsPatternIn(path);
  return logs && `It holds logs. Name them, as in: crewtop ${logs}`;
}
