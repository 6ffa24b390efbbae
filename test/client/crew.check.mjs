// Subagents that no task notification ends: teammates, and skills that fork. Each is read while the client still runs.
import { describe, expect, test } from 'vitest';
import { agent, read, spawn } from '../../rig/scenarios/shop.mjs';
import { waitFor } from '../../rig/wait.mjs';
import { hold } from './support/hold.mjs';
import { onStage, READY } from './support/stage.mjs';

const FLAGS = ['--model', 'sonnet', '--permission-mode', 'manual'];

/** Waits until the report has subagents with exactly these statuses, and gives it. */
function untilStatuses({ crewtopJson }, ...statuses) {
  let report;
  return waitFor(
    async () => {
      report = await crewtopJson('report');
      return report.subagents.map(({ status }) => status).join() === statuses.join() && report;
    },
    () => `never saw ${statuses} in ${JSON.stringify(report.subagents)}`,
  );
}

describe('a teammate', () => {
  function withTeam(mode, check) {
    const scenario = {
      trusted: true,
      pace: 20,
      env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
      files: { '.claude/agents/helper.md': agent({ name: 'helper', description: 'Helps.', model: 'haiku' }, 'Help.') },
      actors: {
        main: {
          prompt: 'Form a team',
          steps: [{ use: [spawn('helper', 'Review', 'Review the cart.', { name: 'ana' })] }, { say: 'Team is up.' }],
        },
        ana: {
          prompt: 'Review the cart.',
          steps: [
            { use: [read('README.md')], tokens: [9000, 200] },
            { say: 'Reviewed.', tokens: [9500, 300] },
          ],
        },
      },
    };
    const review = hold(scenario, 'ana', 1);
    return onStage(review.scenario, (rig) =>
      rig.interactive([...FLAGS, '--teammate-mode', mode], async ({ until, type }) => {
        await until(READY);
        await type('Form a team');
        await until('Team is up');
        // A teammate in a pane has a transcript of its own, so the lead's is named.
        const id = rig
          .sh('grep -ho \'"leadSessionId": *"[^"]*\' ~/.claude/teams/*/config.json')
          .trim()
          .split('"')
          .at(-1);
        const crewtopJson = (command, ...flags) => rig.crewtopJson(command, id, ...flags);
        await untilStatuses({ crewtopJson }, 'running');
        review.release();
        await check(await untilStatuses({ crewtopJson }, 'completed'), crewtopJson);
      }),
    );
  }

  test('in the same process runs until its idle notice, and is priced', () =>
    withTeam('in-process', ({ subagents: [ana] }) => {
      expect(ana.model).toContain('haiku');
      expect(ana.costUsd).toBeGreaterThan(0);
    }));

  test('in a pane is billed apart, so the total is a floor', () =>
    withTeam('tmux', async ({ cost }, crewtopJson) => {
      expect(cost.basis).toBe('floor');
      expect((await crewtopJson('guard', '--max-cost', '100')).verdict).toBe('unknown');
    }));
});

test('a forked skill, called or typed, runs until it has really finished', () => {
  const skill = (name, body) => agent({ name, description: 'A skill.', context: 'fork' }, body);
  const look = { use: [read('README.md')], tokens: [9000, 100] };
  const scenario = {
    trusted: true,
    pace: 20,
    homeFiles: { '.claude/settings.json': { permissions: { allow: ['Skill'] } } },
    files: {
      '.claude/skills/survey/SKILL.md': skill('survey', 'Survey the land.'),
      '.claude/skills/chart/SKILL.md': skill('chart', 'Chart the sea.'),
    },
    actors: {
      main: { prompt: 'Use the skill', steps: [{ use: [['Skill', { skill: 'survey' }]] }, { say: 'Asked for it.' }] },
      survey: { prompt: 'Survey the land.', steps: [look, { say: 'Surveyed.' }] },
      chart: { prompt: 'Chart the sea.', steps: [look, { say: 'Charted.' }] },
    },
  };
  const survey = hold(scenario, 'survey', 1);
  const chart = hold(survey.scenario, 'chart', 1);
  return onStage(chart.scenario, (rig) =>
    rig.interactive(FLAGS, async ({ until, type }) => {
      await until(READY);
      await type('Use the skill');
      await until('Asked for it');
      await untilStatuses(rig, 'running');
      survey.release();
      await untilStatuses(rig, 'completed');
      await until('Noted');
      await type('/chart');
      await untilStatuses(rig, 'completed', 'running');
      chart.release();
      const { subagents } = await untilStatuses(rig, 'completed', 'completed');
      expect(subagents.map(({ costUsd }) => costUsd > 0)).toEqual([true, true]);
    }),
  );
});
