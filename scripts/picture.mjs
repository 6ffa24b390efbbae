// Films the built program's default demo as docs/demo.svg. Needs tmux.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { animation } from './picture/animation.mjs';
import { film } from './picture/film.mjs';

const SIZE = { columns: 100, rows: 28 };
const HOLD_MS = 6000;
/** While this caption stands, every pane has something to show. */
const FULLEST = /Pane 6:/;

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

await import('./build.mjs');
const shots = await film([process.execPath, inProject('dist/crewtop.js'), 'demo'], SIZE);
const still = shots.find(({ text }) => FULLEST.test(stripVTControlCharacters(text)));
if (!still) throw new Error(`the demo never showed ${FULLEST}`);

const title = 'crewtop playing a recorded Claude Code run, in which the advisor takes most of the bill';
const svg = animation(shots, { ...SIZE, still, holdMs: HOLD_MS, title });
fs.mkdirSync(inProject('docs'), { recursive: true });
fs.writeFileSync(inProject('docs/demo.svg'), svg);
console.log(`docs/demo.svg: ${shots.length} frames, ${Math.round(Buffer.byteLength(svg) / 1000)} kB`);
