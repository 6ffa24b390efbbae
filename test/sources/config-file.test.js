import { describe, expect, test } from 'vitest';
import { SESSION, transcript } from '../support/records.js';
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
