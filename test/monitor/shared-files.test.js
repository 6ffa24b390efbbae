import { expect } from 'vitest';
import { folder, reportOnce, startClient, test } from '../support/live.js';
import { OTHER_SESSION, SESSION, toolUse, transcript } from '../support/records.js';

const BEGAN = Date.now() - 600_000;

/** A live session whose process began so many seconds in, and that edits `path` at `editsAt`. */
function editor(home, sessionId, { began = 0, editsAt = 100, path = home.path('vat.py'), result, opening = [] } = {}) {
  const t = transcript({ sessionId, cwd: home.cwd, start: BEGAN + 1000 * editsAt });
  const records = [
    ...opening.map(t.command),
    t.prompt(),
    t.call(toolUse('c1', 'Edit', { file_path: path })),
    t.answer('c1', 'ok', result),
  ];
  home.write(home.transcriptPath(sessionId), records);
  return startClient(home, { sessionId, startedAt: BEGAN + 1000 * began, name: 'Private name' });
}

const sharedIn = async (home, options) =>
  (await reportOnce(SESSION, { home: home.clientHome, ...options })).findings.filter(
    ({ code }) => code === 'files-shared',
  );

test('names the file and the other session, unless they are redacted', async ({ home }) => {
  editor(home, SESSION);
  editor(home, OTHER_SESSION);
  expect(await sharedIn(home)).toMatchObject([
    { message: expect.stringContaining(' vat.py '), fix: expect.stringContaining('crewtop 07be1000') },
  ]);
  expect(JSON.stringify(await sharedIn(home, { redact: true }))).toMatch(/^(?!.*(vat|Private)).*07be1000/);
});

test.for([
  ['began after our edit', () => ({ began: 200, editsAt: 300 })],
  ['was cleared after our edit', () => ({ editsAt: 300, opening: ['clear'] })],
  ['failed to edit it', () => ({ result: { isError: true } })],
  ['edited it in a worktree', (home) => ({ path: home.path('.claude/worktrees/fix/vat.py') })],
])('nothing is raised where the other %s', async ([, other], { home }) => {
  editor(home, SESSION);
  editor(home, OTHER_SESSION, other(home));
  expect(await sharedIn(home)).toEqual([]);
});

test('nor for a file outside the checkout', async ({ home }) => {
  for (const id of [SESSION, OTHER_SESSION]) editor(home, id, { path: home.path('~/.claude/MEMORY.md') });
  expect(await sharedIn(home)).toEqual([]);
});

test('on the live screen it comes and goes with the other session', async ({ home, follow }) => {
  editor(home, SESSION);
  const live = follow(folder(home.cwd));
  await live.finds([]);
  const other = editor(home, OTHER_SESSION);
  await live.finds(['files-shared']);
  await other.exit();
  await live.finds([]);
});
