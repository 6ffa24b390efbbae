// From writing a reply to seeing its cost on the screen, in a long session.
import { setTimeout as sleep } from 'node:timers/promises';
import { delayRow, noted, percentile } from './support/figures.mjs';
import { between, Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';
import { watching } from './support/terminal.mjs';

const SAMPLES = 40;
/** Sessions that are large in other ways than bytes. They have no target. */
const SHAPES = [
  ['50,000 replies', 'replies', 50_000],
  ['2,000 finished subagents', 'subagents', 2000],
];

async function delaysOf(session, reply, terminal) {
  const delays = [];
  while (delays.length < SAMPLES) {
    await sleep(between(200, 700));
    const before = session.shownTotal;
    while (session.shownTotal === before) reply();
    delays.push(await terminal.delayOf(session.shownTotal));
  }
  return delays;
}

const delaysIn = (session, reply) => watching(session.goLive('busy'), (terminal) => delaysOf(session, reply, terminal));

export default async function* () {
  const long = new Session(newHome()).growTo(20);
  yield delayRow('a reply to the screen, one writer, 20 MB', await delaysIn(long, () => long.main.read()), 100);
  for (const [name, shape, count] of SHAPES) {
    const session = sessionOf(shape, count, newHome());
    const delays = await delaysIn(session, () => session.append(session.step()));
    yield noted(`the same, ${name}`, percentile(delays, 0.95), ' ms', 'p95');
  }
}
