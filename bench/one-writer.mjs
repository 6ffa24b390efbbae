// From writing a reply to seeing its cost on the screen, in a very long session.
import { setTimeout as sleep } from 'node:timers/promises';
import { delayRow } from './support/figures.mjs';
import { between } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';
import { watching } from './support/terminal.mjs';

const SAMPLES = 40;
const SESSIONS = [
  ['50,000 replies', 'replies', 50_000],
  ['2,000 finished subagents', 'subagents', 2000],
];

async function delaysOf(session, terminal) {
  const delays = [];
  while (delays.length < SAMPLES) {
    await sleep(between(200, 700));
    const [before, lines] = [session.shownTotal, []];
    while (session.shownTotal === before) lines.push(session.step());
    session.append(lines);
    delays.push(await terminal.delayOf(session.shownTotal));
  }
  return delays;
}

export default async function* () {
  for (const [name, shape, count] of SESSIONS) {
    const session = sessionOf(shape, count, newHome()).goLive('busy');
    const delays = await watching(session, (terminal) => delaysOf(session, terminal));
    yield delayRow(`a reply to the screen, one writer, ${name}`, delays, 100);
  }
}
