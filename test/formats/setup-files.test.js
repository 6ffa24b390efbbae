import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/client/settings/definition.ts';
import { readSettings, readTrustedFolders } from '../../src/client/settings/settings.ts';

describe('a settings file', () => {
  test.each([
    ['{\n// ours\n}', 'a comment on line 2'],
    ['{\n"model": "opus",\n}', 'a trailing comma on line 2'],
    ['{"model": 5}', '"model" is not a string'],
    ['{"permissions": {"allow": "Bash"}}', '"permissions.allow" is not an array'],
    ['{"worktree": {"baseRef": "main"}}', '"worktree.baseRef" is not one of fresh, head'],
    ['{"cleanupPeriodDays": 0}', '"cleanupPeriodDays" is too small'],
    ['{"statusLine": {"command": "x"}}', '"statusLine.type" is not one of command'],
    ['{"fastMode": "yes", "sandbox": true}', '"fastMode" is not true or false; "sandbox" is not an object'],
    ['{"hooks": {"PreToolUse": [{"command": "x"}]}}', '"hooks.PreToolUse.0.hooks" is not an array'],
    ['[]', 'the top level is not an object'],
  ])('%j is dropped for %s', (source, fault) => {
    expect(readSettings(source)).toMatchObject({ fault });
  });

  test.each(['', '{"newKey": [1]}', '{"permissions": {"allow": ["WebFetch(http://a,]/*)", 7]}}'])(
    '%j loads',
    (source) => {
      expect(readSettings(source)).toHaveProperty('settings');
    },
  );

  test.each([{ effortLevel: 3 }, { hooks: { Stop: [{ command: 'x' }] } }, { constructor: 1 }])('forgives %j', (raw) => {
    expect(readSettings(JSON.stringify(raw))).toHaveProperty('settings');
  });

  test('is dropped for a guarding hook in the wrong place', () => {
    expect(readSettings('{"permissions": {"PreToolUse": [{}]}}').fault).toMatch(/"permissions.PreToolUse" is a hook/);
  });

  test('keeps its valid keys if it is a managed one', () => {
    expect(readSettings('{"cleanupPeriodDays": "30", "model": "opus"}', { managed: true })).toMatchObject({
      settings: { model: 'opus' },
      faults: [{ key: 'cleanupPeriodDays' }],
    });
  });

  test('gives up no secret, whole or broken', () => {
    const whole = readSettings('{"env": {"API_TOKEN": "hunter2", "ANTHROPIC_MODEL": "opus"}}');
    expect(whole.settings.env).toEqual({ ANTHROPIC_MODEL: 'opus' });
    expect(
      JSON.stringify([
        whole,
        readSettings('{"env": {"ANTHROPIC_BASE_URL": "https://me:hunter2@gateway.test"}}'),
        readSettings('{"env": {"API_TOKEN": hunter2}}'),
      ]),
    ).not.toContain('hunter2');
  });
});

test('of .claude.json, only the trusted folders are kept', () => {
  const projects = { '/a': { hasTrustDialogAccepted: true }, '/b': { hasTrustDialogAccepted: false }, '/c': null };
  expect(readTrustedFolders({ primaryApiKey: 'hunter2', projects })).toEqual(['/a']);
  expect(readTrustedFolders(undefined)).toEqual([]);
});

describe("an agent's file", () => {
  test.each([
    ['CRLF', '---\r\nname: a\r\ndescription: b\r\nmodel: Haiku\r\n---\r\n'],
    ['an unquoted colon', '---\nname: a\ndescription: Use when: asked\nmodel: haiku\n---\n'],
    ['a value that only opens with a quotation', '---\nname: a\ndescription: "Says" hello: twice\nmodel: haiku\n---\n'],
    ['a folded description and a list', '---\nname: a\ndescription: >\n  b\ntools:\n  - Read\nmodel: "haiku"\n---'],
  ])('loads with %s', (_, source) => {
    expect(readDefinition(source)).toEqual({ definition: { name: 'a', model: 'haiku', isolated: false } });
  });

  test.each([
    ['\n---\nname: a\ndescription: b\n---\n', /first line/],
    ['---\nname: a\ndescription: b\n', /no closing/],
    ['---\ndescription: b\n---\n', /no `name`/],
    ['---\nname: a\n---\n', /no `description`/],
    ['---\nname: a:b\ndescription: b\n---\n', /colon/],
    ['---\nname: a\ndescription: "b\n---\n', /not valid YAML/],
  ])('%j is skipped', (source, fault) => {
    expect(readDefinition(source).fault).toMatch(fault);
  });

  test('without frontmatter is no definition at all', () => {
    expect(readDefinition('# Our agents\n\n---\nname: a\n---\n')).toBeUndefined();
  });
});
