import { describe, expect, test } from 'vitest';
import { OTHER_SESSION, SESSION, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

function configured(config, { onTestFinished }) {
  const home = scratch({ onTestFinished });
  const t = transcript({ cwd: home.cwd });
  home.write(home.transcriptPath(), [t.prompt(), t.reply(), t.title('Private')]);
  home.write('~/.config/crewtop/config.json', config);
  return home;
}

describe.concurrent('the config file', () => {
  test('sets defaults, as an editor saves it, and a --no- form beats them before or after the command', async (context) => {
    const home = configured('\ufeff{\r\n "redact": true,\r\n "budget": 0.01\r\n}\r\n', context);
    const seen = async (...args) => {
      const { session, findings } = await home.json(args);
      return [session.title, findings.length];
    };
    expect(await seen('report')).toEqual(['[hidden]', 1]);
    expect(await seen('report', '--no-redact')).toEqual(['Private', 1]);
    expect(await seen('--no-budget', 'report')).toEqual(['[hidden]', 0]);
    expect((await home.run(['report', '/no/such.jsonl'])).stderr).toMatch(/^crewtop: cannot read \[hidden\]/);
  });

  test('takes paths from ~ or from its own folder, and never from a project', async (context) => {
    const home = configured({ home: ['~/.claude', 'work'], prices: 'prices.json' }, context);
    home.writeAll({ '~/.config/crewtop/prices.json': { multiplier: 2 }, '~/.config/crewtop/work/projects/x': '' });
    home.write('crewtop/config.json', { budgte: 1 });
    const { cost } = await home.json(['report', SESSION], { env: { XDG_CONFIG_HOME: '.' } });
    expect(cost.totalUsd).toBeCloseTo(0.09, 9);
  });

  test.for([['mod'], ['setup', '--completions', 'bash']])('is not read by %s', async (args, context) => {
    expect(await configured({ notfy: true }, context).run(args)).toMatchObject({ status: 0, stderr: '' });
  });

  test('has --no- forms that may stand before a command which lacks the flag', async (context) => {
    const args = ['--no-home', 'guard', SESSION, '--max-cost', '5'];
    expect(await configured({}, context).run(args)).toMatchObject({ status: 0, stderr: '' });
  });

  test.for([
    ['{"budget": "5"}', /"budget" must be a sum/],
    ['{"constructor": 1}', /unknown key "constructor"/],
    ['{\n"notify": true,\n}', /not valid JSON at line 3/],
    ['[]', /must hold an object/],
    ['{"home": "gone"}', /gone is no folder.*config file/],
  ])('%j is refused with the cause', async ([config, cause], context) => {
    const { status, stderr } = await configured(config, context).run(['report']);
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });
});

test("a session in another home is judged by that home's registry and settings", async (context) => {
  const home = configured({}, context);
  home.register({ status: 'waiting' });
  home.write('~/.claude/settings.json', '{,}');
  home.sh('mkdir -p ~/box ~/empty && mv ~/.claude ~/box');
  const report = await home.json(['report', '--home', home.path('~/empty'), '--home', home.path('~/box')]);
  expect(report).toMatchObject({
    session: { id: SESSION, status: 'waiting' },
    findings: [{ code: 'settings-invalid' }],
  });
  const { runs } = await home.json(['compare', SESSION, '--home', home.path('~/box')]);
  expect(runs).toMatchObject([{ session: { id: SESSION } }]);
});

test.for([
  ['the second of those named', ['~/.claude', '~/work']],
  ['not among those named', ['~/.claude']],
])("a status line's plan limits stay with its own home, which is %s", async ([, named], context) => {
  const home = configured({ home: named }, context);
  const path = home.write(home.transcriptPath(OTHER_SESSION).replace('/.claude/', '/work/'), [
    transcript({ cwd: home.cwd, sessionId: OTHER_SESSION }).prompt(),
  ]);
  const limits = { five_hour: { used_percentage: 95, resets_at: Math.round(Date.now() / 1000) + 3600 } };
  await home.run(['line'], {
    env: { CLAUDE_CONFIG_DIR: home.path('~/work') },
    input: { session_id: OTHER_SESSION, transcript_path: path, rate_limits: limits },
  });
  expect((await home.json(['report', SESSION])).planLimits).toEqual([]);
  const { planLimits } = await home.json(['report', OTHER_SESSION, '--home', home.path('~/work')]);
  expect(planLimits).toMatchObject([{ used: 0.95 }]);
});
