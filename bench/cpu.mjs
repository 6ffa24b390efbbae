// The share of one core that the screen takes beside a session of 100 MB: at an everyday pace, and at rest.
import { setTimeout as sleep } from 'node:timers/promises';
import { under } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { cpuDuring, watching } from './support/terminal.mjs';

/** V8 goes on compiling after a start, and shrinks its heap once, about 80 s after it. */
const SETTLING_SECONDS = { working: 10, resting: 60 };
const MEASURED_SECONDS = { working: 30, resting: 60 };
const REPLY_EVERY_SECONDS = 5;

async function work(session, seconds) {
  for (let passed = 0; passed < seconds; passed += REPLY_EVERY_SECONDS) {
    session.main.read();
    await sleep(REPLY_EVERY_SECONDS * 1000);
  }
}

export default async function* () {
  const session = new Session(newHome()).growTo(100).goLive('busy');
  yield* await watching(session, async (terminal) => {
    await work(session, SETTLING_SECONDS.working);
    const working = await cpuDuring(terminal, () => work(session, MEASURED_SECONDS.working));
    session.main.finish();
    session.goLive('idle');
    await terminal.shows(session.shownTotal);
    await sleep(SETTLING_SECONDS.resting * 1000);
    const resting = await cpuDuring(terminal, () => sleep(MEASURED_SECONDS.resting * 1000));
    return [
      under(`CPU with a reply every ${REPLY_EVERY_SECONDS} s, 100 MB`, working.percent, 3.5, '%'),
      under('CPU at rest, over a minute, 100 MB', resting.percent, 0.5, '%'),
    ];
  });
}
