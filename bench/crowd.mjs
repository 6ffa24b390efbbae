// Many subagents write into a session of 5,000 replies, while its status changes about once a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { delayRow, noted, under } from './support/figures.mjs';
import { between } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { sessionOf, times } from './support/shapes.mjs';
import { cpuDuring, totalOn, watching } from './support/terminal.mjs';

const CROWDS = [
  { size: 20, statusMs: 100, replyMs: 600, cpuPercent: 20 },
  { size: 64, statusMs: 200, replyMs: 1000 },
];
const REPLIES = 5000;
const [SETTLING_SECONDS, MEASURED_SECONDS] = [10, 35];
const isWaiting = (screen) => screen.split('\n')[0].includes('waiting');

/** Each subagent writes a reply and a tool result every two seconds. Gives the delay of each that moves the total. */
async function write(session, agents, terminal, seconds) {
  const [delays, start] = [[], performance.now()];
  for (let turn = 0; turn < (seconds * agents.length) / 2; turn++) {
    const before = session.shownTotal;
    agents[turn % agents.length].step();
    const total = totalOn(session.shownTotal);
    if (session.shownTotal !== before) delays.push(terminal.delayOf((screen) => totalOn(screen) >= total));
    await sleep(Math.max(0, start + ((turn + 1) * 2000) / agents.length - performance.now()));
  }
  return Promise.all(delays);
}

async function changeStatus(session, terminal, seconds) {
  const delays = [];
  for (const end = performance.now() + 1000 * (seconds - 1); performance.now() < end; ) {
    await sleep(between(500, 1500));
    const waits = delays.length % 2 === 0;
    session.goLive(waits ? 'waiting' : 'busy');
    delays.push(await terminal.delayOf((screen) => isWaiting(screen) === waits));
  }
  return delays;
}

async function* measure({ size, statusMs, replyMs, cpuPercent }) {
  const session = sessionOf('replies', REPLIES, newHome()).goLive('busy');
  session.append(session.prompt('Search.'));
  const agents = times(size, () => {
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
  const run = `with ${size} subagents writing into 5,000 replies`;
  yield delayRow(`a change of status to the screen, ${run}`, statuses, statusMs);
  yield delayRow('a reply to the screen, in that run', replies, replyMs);
  yield cpuPercent ? under('CPU in that run', percent, cpuPercent, '%') : noted('CPU in that run', percent, '%');
}

export default async function* () {
  for (const crowd of CROWDS) yield* measure(crowd);
}
