// `rules --explain` under 5,000 rules, for a command, a path and a call that needs a fix.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { against, inTurns } from './support/figures.mjs';
import { bareNode, crewtop, newHome } from './support/lab.mjs';

const FORMS = [
  (n) => `Bash(npm run task-${n} *)`,
  (n) => `Bash(tool-${n} * --dry-run)`,
  (n) => `Edit(src/module-${n}/**)`,
  (n) => `Read(**/*.secret-${n})`,
  (n) => `WebFetch(domain:*.host-${n}.test)`,
];
const rules = (from, count) => Array.from({ length: count }, (_, at) => FORMS[at % FORMS.length](from + at));

const CALLS = {
  'Bash(npm run task-3995 -- -u 2>&1 | tail -5)': 'allow',
  'Edit(src/module-3997/a.ts)': 'allow',
  'Bash(cat src/a.ts | make all > build/out.txt)': 'ask',
};

export default async function* () {
  const home = newHome();
  const cwd = join(home, 'shop');
  const permissions = { allow: rules(0, 4000), ask: rules(4000, 500), deny: rules(4500, 500) };
  fs.mkdirSync(join(cwd, '.claude'), { recursive: true });
  fs.writeFileSync(join(cwd, '.claude/settings.json'), JSON.stringify({ permissions }));
  fs.writeFileSync(
    join(home, '.claude.json'),
    JSON.stringify({ projects: { [cwd]: { hasTrustDialogAccepted: true } } }),
  );

  const measures = Object.entries(CALLS).map(([call, decision]) => () => {
    const { ms, stdout } = crewtop(['rules', '--explain', call, '--json'], { home, cwd });
    assert.equal(JSON.parse(stdout).decision, decision);
    return ms;
  });
  const [node, ...times] = await inTurns(11, [bareNode, ...measures]);
  for (const [at, call] of Object.keys(CALLS).entries())
    yield against(`5,000 rules: \`--explain '${call.replace('|', '\\|')}'\``, times[at], 4, '`node -e 0`', node);
}
