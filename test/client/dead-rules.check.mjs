// The client must ignore each rule that doctor calls dead, and obey a twin of it that doctor passes.
// It must also obey each working form that doctor proposes.
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeFiles } from '../../rig/home.mjs';
import { stream } from '../../rig/scenarios/shop.mjs';
import { recordsOf } from './support/records.mjs';
import { ALLOWED_ANYWAY, FILES, TILL_TOOLS, TRIALS } from './support/rule-trials.mjs';
import { clientIsBefore, onStage } from './support/stage.mjs';

const REFUSAL = /permission|approval|was blocked|No such tool available/i;
const till = { command: 'node', args: [join(import.meta.dirname, 'support/till-server.mjs'), ...TILL_TOOLS] };
const trials = TRIALS.filter(({ since }) => !since || !clientIsBefore(since));

/** Makes every attempt's call in one run under all their rules. Says of each what the client and doctor made of it. */
function tryRules(unfilled) {
  const main = { prompt: 'Try the rules', steps: [] };
  const scenario = { trusted: true, files: FILES, actors: { main }, pace: 0, env: { ENABLE_TOOL_SEARCH: 'false' } };
  return onStage(scenario, async ({ headless, crewtopJson, project, out, env }) => {
    const api = new URL(env.ANTHROPIC_BASE_URL).host;
    const attempts = JSON.parse(JSON.stringify(unfilled).replaceAll('$PROJECT', project).replaceAll('$API', api));
    const permissions = { allow: [], deny: [], ask: [] };
    for (const { list, rule, beside = {} } of attempts)
      for (const [name, text] of [[list, rule], ...Object.entries(beside)]) permissions[name].push(text);
    writeFiles(project, { '.claude/settings.json': { permissions, skipWebFetchPreflight: true } });
    main.steps = attempts.map(({ call }) => ({ use: [call] }));

    const { findings } = await crewtopJson('doctor');
    const servers = ['--mcp-config', JSON.stringify({ mcpServers: { till } })];
    await headless([
      '-p',
      main.prompt,
      '--model',
      'sonnet',
      ...servers,
      '--allowedTools',
      ...ALLOWED_ANYWAY,
      ...stream,
    ]);
    const results = recordsOf(join(out, 'job.jsonl'))
      .filter((record) => record.type === 'user' && !record.parent_tool_use_id)
      .flatMap(({ message }) => message.content)
      .filter((block) => block.type === 'tool_result');
    expect(results).toHaveLength(attempts.length);

    return attempts.map(({ list, rule }, index) => {
      const answer = JSON.stringify(results[index].content);
      const refused = results[index].is_error === true && REFUSAL.test(answer);
      const finding = findings.find(
        ({ code, message }) => code === 'rule-ineffective' && message.includes(`${list} rule ${rule} can`),
      );
      return {
        rule,
        obeyed: refused === (list === 'deny'),
        flagged: Boolean(finding),
        fix: finding?.fix.replace(project, '$$PROJECT'),
        answer,
      };
    });
  });
}

describe('dead rules', () => {
  let dead;
  let twins;
  let mended;

  beforeAll(async () => {
    [dead, twins] = await Promise.all([
      tryRules(trials.map(({ list, dead, beside, call }) => ({ list, rule: dead, beside, call }))),
      tryRules(trials.map(({ list, twin, call, twinCall = call }) => ({ list, rule: twin, call: twinCall }))),
    ]);
    const proposals = trials.flatMap(({ list, call }, index) => {
      const [rule] = JSON.parse(`[${/^Write it as (.*)\.$/.exec(dead[index].fix)?.[1] ?? ''}]`);
      // A rule for a whole server would stop the other trials' calls too.
      return rule && rule !== 'mcp__till' ? { list, rule, call } : [];
    });
    mended = await tryRules(proposals);
  });

  test('each proposed form is obeyed', () => {
    expect(mended.length).toBeGreaterThan(20);
    expect(mended.filter(({ obeyed, flagged }) => !obeyed || flagged)).toEqual([]);
  });

  for (const [index, trial] of trials.entries()) {
    test(`${trial.list} ${trial.dead} is ignored, and ${trial.twin} obeyed`, () => {
      expect(dead[index], dead[index].answer).toMatchObject({ obeyed: false, flagged: true });
      expect(twins[index], twins[index].answer).toMatchObject({ obeyed: true, flagged: false });
    });
  }
});
