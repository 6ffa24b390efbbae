// Each command that draws no screen, on a recorded run with four subagents, settings and agent definitions.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { against, inTurns } from './support/figures.mjs';
import { bareNode, checkTotal, crewtop, newHome } from './support/lab.mjs';

const CASE = fileURLToPath(new URL('../fixtures/cases/vat', import.meta.url));

/** The project is no repository, which leaves git's own time out. */
function layOut() {
  const root = newHome();
  const home = join(root, 'home');
  const local = (text) => text.replaceAll('/home/dev', home).replaceAll('-home-dev', home.replace(/[^a-z0-9]/gi, '-'));
  for (const name of fs.readdirSync(CASE, { recursive: true })) {
    if (!fs.statSync(join(CASE, name)).isFile()) continue;
    const path = join(root, local(name).replaceAll('/dot-', '/.'));
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, local(fs.readFileSync(join(CASE, name), 'utf8')));
  }
  const read = (name) => fs.readFileSync(join(root, name), 'utf8');
  return { home, cwd: join(home, 'shop'), log: join(root, 'job.jsonl'), read };
}

export default async function* () {
  const { log, read, ...place } = layOut();
  const statusLine = read('statusline.json');
  const id = JSON.parse(statusLine).session_id;
  const billed = JSON.parse(statusLine).cost.total_cost_usd;
  const checkReport = (stdout) => checkTotal(JSON.parse(stdout).cost.reportedUsd, { totalUsd: billed });
  const says = (pattern) => (stdout) => assert.match(stdout, pattern);
  const total = new RegExp(`\\$${billed.toFixed(2)}`);
  const commands = {
    '`report --json`': { args: ['report', id, '--json'], check: checkReport },
    '`guard`, on its log': { args: ['guard', log, '--model', 'sonnet', '--succeeded'], check: says(/holds/) },
    '`line`': { args: ['line'], input: statusLine, check: says(total) },
    '`doctor`': { args: ['doctor', '--fail-on', 'error'], check: says(/auditor/) },
    '`sessions`': { args: ['sessions'], check: says(total) },
    '`mod`': { args: ['mod'], check: says(/mod\n$/) },
  };
  const measures = Object.values(commands).map(({ args, input, check }) => () => {
    const { ms, stdout } = crewtop(args, { ...place, input });
    check(stdout);
    return ms;
  });
  const [node, ...times] = await inTurns(11, [bareNode, ...measures]);
  for (const [index, name] of Object.keys(commands).entries()) {
    yield against(`recorded run: ${name}`, times[index], undefined, '`node -e 0`', node);
  }
}
