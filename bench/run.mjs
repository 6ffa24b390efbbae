// npm run bench [-- NAME...]: builds crewtop, runs the benchmarks, and prints a Markdown table.
// A wrong total ends the run. A missed target is only reported, since a busy machine can miss any.
import fs from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { SCRATCH } from './support/lab.mjs';

const USUAL = [
  ...['crowd', 'one-writer', 'cpu', 'scaling', 'line', 'sessions', 'report', 'first-frame'],
  ...['worktrees', 'seeks', 'start-up', 'rules'],
];
/** These take minutes more, and run only when they are named. */
const LONG = ['gigabyte', 'heap', 'history', 'search'];
const BENCHMARKS = [...USUAL, ...LONG];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const unknown = chosen.find((name) => !BENCHMARKS.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". They are ${BENCHMARKS.join(', ')}.`);
  process.exit(2);
}

await import('../scripts/build.mjs');

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.version}\n`);
printRow('Work', 'Measured', 'Target', 'Result');
printRow('---', '---', '---', '---');
for (const name of chosen) {
  const { default: benchmark } = await import(`./${name}.mjs`);
  for await (const { work, measured, target, met } of benchmark())
    printRow(work, measured, target, met === undefined ? '' : met ? 'met' : 'missed');
  for (const left of fs.readdirSync(SCRATCH)) fs.rmSync(join(SCRATCH, left), { recursive: true, force: true });
}
