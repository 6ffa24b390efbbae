// `sessions TEXT` over a month of 1 GB, against ripgrep on the same files. Both are measured in CPU time.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { against, inTurns, under } from './support/figures.mjs';
import { newHome, PROGRAM, peakMegabytes, run } from './support/lab.mjs';
import { Month } from './support/month.mjs';

const TEXT = 'Migration';
const MATCHES = 5;

/** Adds a prompt with the text to a few transcripts, spread over the month. */
function plantText(projects) {
  const names = fs.readdirSync(projects, { recursive: true }).filter((name) => /^[^/]+\/[^/]+\.jsonl$/.test(name));
  for (let index = 0; index < MATCHES; index++) {
    const path = join(projects, names[Math.floor((index * names.length) / MATCHES)]);
    const records = fs.readFileSync(path, 'utf8').trimEnd().split('\n').map(JSON.parse);
    const { uuid, sessionId, cwd, version, timestamp } = records.findLast(({ type }) => type === 'assistant');
    const message = { role: 'user', content: `Plan the ${TEXT.toLowerCase()} of orders.` };
    const prompt = { type: 'user', uuid: `planted-${index}`, parentUuid: uuid, sessionId, cwd, version, timestamp };
    fs.appendFileSync(path, `${JSON.stringify({ ...prompt, message })}\n`);
  }
}

/** The last line of the shell's `times` is the user and system time of its children. */
function cpuOf(command, home) {
  const { stdout } = run(['sh', '-c', '"$@" && times', 'sh', ...command], { home });
  const lines = stdout.trimEnd().split('\n');
  const [user, system] = [...lines.at(-1).matchAll(/(\d+)m([\d.]+)s/g)].map(([, min, s]) => 60 * min + Number(s));
  return { ms: 1000 * (user + system), printed: lines.slice(0, -2) };
}

export default async function* () {
  const home = newHome();
  new Month(join(home, '.claude'), { sessions: 1000, megabytes: 1000 });
  const projects = join(home, '.claude/projects');
  plantText(projects);
  const args = ['sessions', TEXT, '--json'];
  const [ours, theirs] = await inTurns(5, [
    () => {
      const { ms, printed } = cpuOf([process.execPath, PROGRAM, ...args], home);
      assert.equal(JSON.parse(printed.join('')).sessions.length, MATCHES);
      return ms;
    },
    () => {
      const { ms, printed } = cpuOf(['rg', '-il', TEXT, projects], home);
      assert.equal(printed.length, MATCHES);
      return ms;
    },
  ]);
  yield against('CPU of `sessions TEXT`, 1 GB in 1,000 sessions', ours, 12, '`rg -il`', theirs);
  yield under('its peak memory', peakMegabytes(args, { home }), 200, ' MB');
}
