// From writing a reply to seeing its cost on the screen, with about a second between replies.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, under } from './support/figures.mjs';
import { between, Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { watching } from './support/terminal.mjs';

const SAMPLES = 40;

async function delaysOf(session, terminal) {
  const delays = [];
  while (delays.length < SAMPLES) {
    await sleep(between(500, 1500));
    const [before, began] = [session.shownTotal, performance.now()];
    while (session.shownTotal === before) session.main.read();
    await terminal.shows(session.shownTotal);
    delays.push(performance.now() - began);
  }
  return delays;
}

export default async function* () {
  for (const megabytes of [1, 100]) {
    const session = new Session(newHome()).growTo(megabytes).goLive('busy');
    const delays = await watching(session, (terminal) => delaysOf(session, terminal));
    const median = `median ${percentile(delays, 0.5).toFixed(0)} ms`;
    yield under(`append to screen, p95, ${megabytes} MB`, percentile(delays, 0.95), 100, ' ms', median);
  }
}
