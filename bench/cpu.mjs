// The share of one core that the screen takes beside a session of 100 MB: at rest, and with 20 subagents writing.
import { setTimeout as sleep } from 'node:timers/promises';
import { under } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { watching } from './support/terminal.mjs';

/** V8 goes on compiling after a change of pace, and tidies its heap in the first minute of rest. */
const SETTLING_SECONDS = { resting: 60, busy: 15 };
const MEASURED_SECONDS = 45;
const AGENTS = 20;

async function percentDuring(terminal, settling, pass) {
  await pass(settling);
  const before = await terminal.usage();
  await pass(MEASURED_SECONDS);
  const after = await terminal.usage();
  return (100 * (after.cpuMs - before.cpuMs)) / (after.clockMs - before.clockMs);
}

/** Each subagent writes a reply and a tool result every two seconds. */
async function work(agents, seconds) {
  for (let turn = 0; turn < (seconds * AGENTS) / 2; turn++) {
    agents[turn % AGENTS].thread.read();
    await sleep(2000 / AGENTS);
  }
}

export default async function* () {
  const session = new Session(newHome()).growTo(100).goLive('idle');
  yield* await watching(session, async (terminal) => {
    const resting = await percentDuring(terminal, SETTLING_SECONDS.resting, (seconds) => sleep(seconds * 1000));
    session.goLive('busy');
    const agents = Array.from({ length: AGENTS }, () => session.launch());
    const busy = await percentDuring(terminal, SETTLING_SECONDS.busy, (seconds) => work(agents, seconds));
    await terminal.shows(session.shownTotal);
    return [
      under('CPU at rest, 100 MB', resting, 0.5, '%'),
      under(`CPU with ${AGENTS} subagents writing`, busy, 5, '%'),
    ];
  });
}
