// Twenty subagents write into a session of 5,000 replies, while its status changes about once a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { delayRow, under } from './support/figures.mjs';
import { between } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { sessionOf, times } from './support/shapes.mjs';
import { cpuDuring, totalOn, watching } from './support/terminal.mjs';

const [AGENTS, REPLIES] = [20, 5000];
const [SETTLING_SECONDS, MEASURED_SECONDS] = [10, 35];
const isWaiting = (screen) => screen.split('\n')[0].includes('waiting');

/** Each subagent writes a reply and a tool result every two seconds. Gives the delay of each that moves the total. */
async function write(session, agents, terminal, seconds) {
  const delays = [];
  for (let turn = 0; turn < (seconds * AGENTS) / 2; turn++) {
    const before = session.shownTotal;
    agents[turn % AGENTS].step();
    const total = totalOn(session.shownTotal);
    if (session.shownTotal !== before) delays.push(terminal.delayOf((screen) => totalOn(screen) >= total));
    await sleep(2000 / AGENTS);
  }
  return Promise.all(delays);
}

async function changeStatus(session, terminal, seconds) {
  const delays = [];
  for (const end = Date.now() + 1000 * (seconds - 1); Date.now() < end; ) {
    await sleep(between(500, 1500));
    const waits = delays.length % 2 === 0;
    session.goLive(waits ? 'waiting' : 'busy');
    delays.push(await terminal.delayOf((screen) => isWaiting(screen) === waits));
  }
  return delays;
}

export default async function* () {
  const session = sessionOf('replies', REPLIES, newHome()).goLive('busy');
  session.append(session.prompt('Search.'));
  const agents = times(AGENTS, () => {
    const agent = session.subagent({ finished: false });
    session.append(agent.lines);
    return agent;
  });
  const { percent, result } = await watching(session, async (terminal) => {
    await write(session, agents, terminal, SETTLING_SECONDS);
    return cpuDuring(terminal, () =>
      Promise.all([
        changeStatus(session, terminal, MEASURED_SECONDS),
        write(session, agents, terminal, MEASURED_SECONDS),
      ]),
    );
  });
  const [statuses, replies] = result;
  yield delayRow(
    `a change of status to the screen, with ${AGENTS} subagents writing into 5,000 replies`,
    statuses,
    100,
  );
  yield delayRow('a reply to the screen, in that run', replies, 500);
  yield under('CPU in that run', percent, 10, '%');
}
