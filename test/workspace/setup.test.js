import { expect, test } from 'vitest';
import { mainModel } from '../../src/client/settings/main-model.ts';
import { readSetup } from '../../src/runtime/workspace/setup.ts';
import { definition } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const RULES = { '.claude/settings.json': { permissions: { allow: ['Bash(make)'] } } };
const trusting = (folder) => ({ projects: { [folder]: { hasTrustDialogAccepted: true } } });

test('an unchanged set-up is the same object, and a changed one is not', () => {
  const home = scratch().writeAll(RULES);
  const first = readSetup(home.cwd, home.clientHome);
  expect(readSetup(home.cwd, home.clientHome)).toBe(first);
  home.write('.claude/settings.json', { model: 'opus' });
  expect(mainModel(readSetup(home.cwd, home.clientHome)).value).toBe('opus');
});

test("the server's settings count only on Anthropic's own API", () => {
  const home = scratch().writeAll({ '~/.claude/remote-settings.json': { model: 'haiku' } });
  const modelUnder = (env) => mainModel(readSetup(home.cwd, home.clientHome, env))?.value;
  const others = [{ ANTHROPIC_BASE_URL: 'gateway.test' }, { CLAUDE_CODE_USE_MANTLE: '1' }];
  expect([{}, ...others].map(modelUnder)).toEqual(['haiku', undefined, undefined]);
});

test('an old .config.json beats .claude.json', () => {
  const home = scratch().writeAll(RULES);
  home.writeAll({ '~/.claude.json': {}, '~/.claude/.config.json': trusting(home.cwd) });
  expect(readSetup(home.cwd, home.clientHome)).toMatchObject({ trusted: true, trustFile: '~/.claude/.config.json' });
});

test("a bare repository's worktree is trusted under the bare folder", () => {
  const home = scratch().writeAll(RULES).initGit();
  home.sh('git clone -q --bare . ../bare.git && git -C ../bare.git worktree add -q ../tree main');
  home.write('~/.claude.json', trusting(home.path('~/bare.git')));
  expect(readSetup(home.path('~/tree'), home.clientHome).trusted).toBe(true);
});

test("a parent folder's agents are loaded outside git, and not past a repository's root", () => {
  const home = scratch().writeAll({ '.claude/agents/a.md': definition('above'), 'app/README.md': '' });
  const names = () => readSetup(home.path('app'), home.clientHome).definitions.map(({ name }) => name);
  expect(names()).toEqual(['above']);
  home.sh('git init -q app');
  expect(names()).toEqual([]);
});
