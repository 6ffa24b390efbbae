import { expect } from 'vitest';
import { reportOnce, test } from '../support/live.js';
import { OTHER_SESSION, SESSION, START, transcript } from '../support/records.js';

test.for(['.', '~/trees/fix', '~/trees/fix/src'])(
  'from %s, the newest transcript is found in a worktree that lies outside the repository',
  async (folder, { home }) => {
    home.writeAll({ 'src/vat.py': '' }).initGit().sh('git worktree add -q ~/trees/fix');
    const cwd = home.path('~/trees/fix');
    home.write(home.transcriptPath(), [transcript({ cwd: home.cwd }).prompt()]);
    home.write(home.transcriptPath(OTHER_SESSION, cwd), [
      transcript({ sessionId: OTHER_SESSION, cwd, start: START + 60_000 }).prompt(),
    ]);
    expect((await reportOnce(home.path(folder), { home: home.clientHome })).session.id).toBe(OTHER_SESSION);
  },
);

test("a project whose name begins with this one's is another project", async ({ home }) => {
  const cwd = home.path('~/shop-admin');
  home.write(home.transcriptPath(), [transcript({ cwd: home.cwd }).prompt()]);
  home.write(home.transcriptPath(OTHER_SESSION, cwd), [
    transcript({ sessionId: OTHER_SESSION, cwd, start: START + 60_000 }).prompt(),
  ]);
  expect((await reportOnce(home.cwd, { home: home.clientHome })).session.id).toBe(SESSION);
});
