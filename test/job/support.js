// `crewtop run` on shell scripts that print a job's records. A default reply costs $0.045, and so does a default result.
import fs from 'node:fs';
import { vi } from 'vitest';
import { log, toolUse } from '../support/records.js';
import { scratch } from '../support/scratch.js';

export const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 25 });

export const read = (id) => toolUse(id, 'Read', { file_path: 'vat.py' });
export const good = (job = log()) => [job.init(), job.reply(), job.result()];
export const costly = (job = log()) => [job.init(), job.call(read('t1'), { tokens: [1_000_000, 1], stop: null })];

/** Goes on until the test writes `go`, or removes its home. */
export const WAIT = 'while [ -d "$HOME" ] && [ ! -e go ]; do sleep 0.05; done';

export function setUp({ onTestFinished }, files = {}) {
  const home = scratch({ onTestFinished }).writeAll({ 'good.jsonl': good(), 'costly.jsonl': costly(), ...files });
  const argsOf = (flags, script) => ['run', '--log', 'job.jsonl', ...flags, '--', 'sh', '-c', script];
  const textOf = (name) => (fs.existsSync(home.path(name)) ? fs.readFileSync(home.path(name), 'utf8') : '');
  return {
    home,
    textOf,
    run: (flags, script, options) => home.run(argsOf(flags, script), options),
    start: (flags, script) => home.start(argsOf(flags, script)),
    argsOf,
  };
}
