// A day's replies, played fast into the live screen. Then bytes without replies, and frames without either.
import { setTimeout as sleep } from 'node:timers/promises';
import { under } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { watching } from './support/terminal.mjs';

/** One every ten seconds. */
const REPLIES = 8640;
const MEGABYTES = 200;
const FRAMES = 1000;

async function play(session, count, resultLength) {
  for (let done = 0; done < count; done++) {
    session.main.read(resultLength);
    if (done % 20 === 0) await sleep(20);
  }
}

/** The help screen opens and closes. */
async function drawFrames(terminal) {
  for (let frame = 0; frame < FRAMES; frame += 2) {
    await terminal.press('?', 'Help');
    await terminal.press('?', 'Subagents');
  }
}

export default async function* () {
  const session = new Session(newHome()).growTo(1).goLive('busy');
  const measure = async (terminal) => {
    const growthDuring = async (act) => {
      const before = await terminal.usage();
      await act();
      await terminal.shows(session.shownTotal);
      return ((await terminal.usage()).heapBytes - before.heapBytes) / 1e6;
    };
    const byReplies = await growthDuring(() => play(session, REPLIES));
    // A result is written twice in its record.
    const byBytes = await growthDuring(() => play(session, MEGABYTES, 500_000));
    const byFrames = await growthDuring(() => drawFrames(terminal));
    return [
      under(`heap growth over a day of ${REPLIES} replies`, (1000 * byReplies) / REPLIES, 3, ' kB', 'each'),
      under(`then over ${MEGABYTES} MB in ${MEGABYTES} replies`, byBytes, 2, ' MB'),
      under(`then over ${FRAMES} frames`, byFrames, 2, ' MB'),
    ];
  };
  yield* await watching(session, measure, ['--expose-gc']);
}
