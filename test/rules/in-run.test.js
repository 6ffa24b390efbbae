// What the matcher adds to a run's report.
import { describe, expect, test } from 'vitest';
import { reportOf, workspaceOf } from '../support/pipeline.js';
import { START, toolUse, transcript } from '../support/records.js';

const WAITING = { kind: 'live', status: 'waiting', waitingFor: 'permission prompt', since: START };
const BY_DENY_RULE = 'Permission to use Bash with command x has been denied.';
const BY_MODE = "Permission to use Bash has been denied because Claude Code is running in don't ask mode.";

const under = (permissions, more) => workspaceOf({ project: { permissions }, ...more });

function denialOf(command, text, workspace, permissionMode) {
  const t = transcript();
  const rows = [t.prompt('Go.', { permissionMode }), t.call(toolUse('c1', 'Bash', { command })), t.denial('c1', text)];
  return reportOf(rows, { workspace }).denials[0];
}

describe('a denial', () => {
  test('names its deny rule and that file', () => {
    expect(denialOf('make && sudo curl x', BY_DENY_RULE, under({ deny: ['Bash(curl *)'] }))).toMatchObject({
      rule: 'Bash(curl *)',
      file: '.claude/settings.json',
      why: 'a deny rule, Bash(curl *) in .claude/settings.json, forbids it',
    });
  });

  test('names a deny rule on the model that the call asked for', () => {
    const t = transcript();
    const text = 'Permission to use Agent with model:opus has been denied.';
    const rows = [t.prompt(), t.call(toolUse('c1', 'Agent', { model: 'opus', prompt: 'Look.' })), t.denial('c1', text)];
    const { denials } = reportOf(rows, { workspace: under({ deny: ['Agent(model:opus)'] }) });
    expect(denials).toMatchObject([{ cause: 'deny-rule', rule: 'Agent(model:opus)' }]);
  });

  test("names none where today's settings have none, or the record gives another cause", () => {
    expect(denialOf('curl x', BY_DENY_RULE, under({})).rule).toBeUndefined();
    expect(denialOf('curl x', undefined, under({ deny: ['Bash(curl *)'] })).rule).toBeUndefined();
  });

  test('names the ask rule behind a refusal by dontAsk mode, since no allow rule would help', () => {
    expect(
      denialOf('git push', BY_MODE, under({ allow: ['Bash(git *)'], ask: ['Bash(git push *)'] }), 'dontAsk'),
    ).toMatchObject({
      cause: 'mode',
      rule: 'Bash(git push *)',
      fix: 'Remove "Bash(git push *)" from permissions.ask in .claude/settings.json, or narrow it.',
    });
  });

  test.each([
    [`make ${'a '.repeat(150)}b`, `"Bash(make ${'a '.repeat(150)}b)"`],
    ["git commit -F - <<'EOF'\nFix; and more\nEOF", '"Bash(git commit -F -)"'],
    ['make && echo $X', '"Bash(make && echo $X)"'],
  ])('has a fix made from the whole command, without any settings (%#)', (command, rules) => {
    expect(denialOf(command).fix).toContain(`Add ${rules} to`);
  });
});

describe('a call that waits', () => {
  const asking = (command, workspace, options) => {
    const t = transcript();
    return reportOf([t.prompt(), t.call(toolUse('c1', 'Bash', { command }))], {
      workspace,
      presence: WAITING,
      ...options,
    }).whyItAsks;
  };

  test('says which part asks, and gives the rule to copy', () => {
    expect(asking('npm test | tail -5', under({}))).toEqual({
      why: '`npm test` has no rule, `tail -5` is read-only',
      rules: '"Bash(npm test)"',
    });
  });

  test.each([
    ['git push', under({ ask: ['Bash(git *)'] }), /matches an ask rule, Bash\(git \*\)/],
    ['make', under({ allow: ['Bash(make)'] }, { trusted: false }), /not trusted/],
    ['touch .git/x', under({}), /protected path/],
  ])('gives no rule for %s, where none helps', (command, workspace, why) => {
    expect(asking(command, workspace)).toEqual({ why: expect.stringMatching(why) });
  });

  test('says nothing where the rules allow it, and quotes nothing under --redact', () => {
    expect(asking('make', under({ allow: ['Bash(make)'] }))).toBeUndefined();
    expect(JSON.stringify(asking('npm test | tail', under({}), { redact: true }))).not.toMatch(/npm|tail/);
  });
});
