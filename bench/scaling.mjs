// `report --json` on ten times as much of each thing that could be compared with every other of its kind.
import { against, inTurns } from './support/figures.mjs';
import { newHome, timeReport } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';

const COUNTS = { 'model changes': 1000, rules: 2000, 'denials with rules': 500 };
const inWords = (count) => count.toLocaleString('en');

export default async function* () {
  for (const [shape, count] of Object.entries(COUNTS)) {
    const sessions = [10 * count, count].map((size) => sessionOf(shape, size, newHome()));
    const [large, small] = await inTurns(
      3,
      sessions.map((session) => () => timeReport(session)),
    );
    yield against(`\`report --json\`, ${inWords(10 * count)} ${shape}`, large, 12, inWords(count), small);
  }
}
