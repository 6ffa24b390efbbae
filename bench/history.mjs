// `history --json` on a month of 1 GB in turns with ccusage, and on a year that only the store still holds.
import fs from 'node:fs';
import { join } from 'node:path';
import { ccusageBinary } from './support/ccusage.mjs';
import { against, inTurns, under } from './support/figures.mjs';
import { bareNode, checkTotal, crewtop, newHome, peakMegabytes, run } from './support/lab.mjs';
import { Month } from './support/month.mjs';

const ARGS = ['history', '--json'];

function monthIn(home, size) {
  const month = new Month(join(home, '.claude'), size);
  const time = () => {
    const { ms, stdout } = crewtop(ARGS, { home });
    checkTotal(JSON.parse(stdout).total.totalUsd, month);
    return ms;
  };
  return { month, time };
}

async function* besideCcusage() {
  const home = newHome();
  const { month, time } = monthIn(home, { sessions: 1000, megabytes: 1000 });
  const forget = () => {
    for (const kept of ['.local', '.cache']) fs.rmSync(join(home, kept), { recursive: true, force: true });
  };
  const daily = [ccusageBinary(), 'claude', 'daily', '--json', '--offline'];
  const [first, later, theirs] = await inTurns(5, [
    () => {
      forget();
      return time();
    },
    () => {
      month.replyIn(month.sessions.at(-1));
      return time();
    },
    // Its total is not checked: it leaves out what only the client's totals show.
    () => run(daily, { home }).ms,
  ]);
  yield against('the first `history`, 1 GB in 1,000 sessions', first, 5, 'ccusage', theirs);
  forget();
  yield under('its peak memory', peakMegabytes(ARGS, { home }), 250, ' MB');
  yield against('`history`, after one more reply', later, 0.3, 'ccusage', theirs);
  fs.rmSync(home, { recursive: true });
}

async function* ofAYear() {
  const home = newHome();
  const { time } = monthIn(home, { sessions: 12_000, megabytes: 1200, days: 365 });
  time();
  fs.rmSync(join(home, '.claude/projects'), { recursive: true });
  const [ours, node] = await inTurns(9, [time, bareNode]);
  yield against('`history`, 12,000 stored sessions', ours, 20, '`node -e 0`', node);
}

export default async function* () {
  yield* besideCcusage();
  yield* ofAYear();
}
