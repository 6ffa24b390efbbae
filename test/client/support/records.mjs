// What the client itself wrote, read with none of crewtop's code.
import fs from 'node:fs';
import { join } from 'node:path';

export const recordsOf = (path) =>
  fs
    .readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

/** The client's own total at the end of a log, or of a transcript. */
export function clientTotal(path) {
  const last = recordsOf(path).findLast(({ type }) => type === 'result' || type === 'cost-state');
  return last.total_cost_usd ?? last.totalCostUSD;
}

export function transcriptOf(home, sessionId) {
  const projects = join(home, '.claude/projects');
  return join(projects, fs.readdirSync(projects)[0], `${sessionId}.jsonl`);
}
