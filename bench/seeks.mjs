// From a key to its answer, straight after 60 quick seeks in a long replay.
import { setTimeout as sleep } from 'node:timers/promises';
import { noted } from './support/figures.mjs';
import { newHome } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';
import { inTerminal } from './support/terminal.mjs';

const SEEKS = 60;
/** As when a key is held down. */
const REPEAT_MS = 30;

export default async function* () {
  const session = sessionOf('replies', 20_000, newHome());
  const ms = await inTerminal(['replay', session.id], session, async (terminal) => {
    await terminal.press('Enter', /\$\d/);
    for (let seek = 0; seek < SEEKS; seek++) {
      // A seek backwards costs more than one forwards.
      await terminal.ask(`send-keys ${seek % 3 === 2 ? 'Left' : 'Right'}`);
      await sleep(REPEAT_MS);
    }
    return terminal.press('?', 'Help');
  });
  yield noted(`from a key to its answer, after ${SEEKS} quick seeks in a replay of 20,000 replies`, ms, ' ms');
}
