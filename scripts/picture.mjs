// Films the built program's demos as docs/demo.svg. Needs tmux.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { animation } from './picture/animation.mjs';
import { film } from './picture/film.mjs';

const SIZE = { columns: 104, rows: 32 };
const DEMOS = ['claim', 'advisor'];
const HOLD_MS = 5000;
/** The caption of the frame that shows where there is no animation. */
const STILL = /It reports that all tests pass/;

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

await import('./build.mjs');
const shots = [];
for (const name of DEMOS) {
  const start = shots.length > 0 ? shots.at(-1).at + HOLD_MS : 0;
  const filmed = await film([process.execPath, inProject('dist/crewtop.js'), 'demo', name], SIZE);
  shots.push(...filmed.map(({ at, text }) => ({ at: start + at, text })));
}
const still = shots.find(({ text }) => STILL.test(stripVTControlCharacters(text)));
if (!still) throw new Error(`the demos never showed ${STILL}`);

const title =
  'crewtop playing two recorded Claude Code sessions: one claims that failing tests pass, and in one the advisor costs most';
const svg = animation(shots, { ...SIZE, still, holdMs: HOLD_MS, title });
fs.mkdirSync(inProject('docs'), { recursive: true });
fs.writeFileSync(inProject('docs/demo.svg'), svg);
console.log(`docs/demo.svg: ${shots.length} frames, ${Math.round(Buffer.byteLength(svg) / 1000)} kB`);
