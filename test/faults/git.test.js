// Without git's answer the worktrees are unknown, and nothing else is lost.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { worktreesPane } from '../../src/screen/panes/worktrees.tsx';
import { reportOf, workspaceOf } from '../support/pipeline.js';
import { launch, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const isolatedRun = (t) => [
  t.prompt(),
  t.call(launch('c1', 'auditor', { isolation: 'worktree' })),
  t.launched('c1', 'a1'),
];

test.concurrent.for([
  ['missing', undefined, 'git is not installed'],
  ['hanging', 'exec /bin/sleep 60', 'git did not answer within 5 seconds'],
  ['failing', 'exit 128', 'git could not read the repository'],
])('git is %s', async ([, script, cause], { onTestFinished }) => {
  const home = scratch({ onTestFinished }).initGit();
  home.write(home.transcriptPath(), isolatedRun(transcript({ cwd: home.cwd })));
  if (script) fs.chmodSync(home.write('~/bin/git', `#!/bin/sh\n${script}\n`), 0o755);

  const { cost, worktrees, findings } = await home.json(['report'], { env: { PATH: home.path('~/bin') } });
  expect(cost.totalUsd).toBeCloseTo(0.045, 9);
  expect(worktrees).toEqual([]);
  expect(JSON.stringify(findings.find(({ code }) => code === 'git-unavailable'))).toContain(cause);
});

test('until git has answered, the screen does not say that no worktree is left', () => {
  const said = (workspace) =>
    worktreesPane.whyEmpty({ report: reportOf(isolatedRun(transcript()), { workspace }) }, true);
  expect(said(workspaceOf())).toBe('not known: git has not answered');
  expect(said(workspaceOf({ git: {} }))).toBe('none left on disk');
});
