// Finished headless jobs: `report --json` and `guard` against the API's ledger and the client's own total.
import { join } from 'node:path';
import { test } from 'vitest';
import { billOf } from './support/ledger.mjs';
import { clientTotal } from './support/records.mjs';
import { clientIsBefore, onStage } from './support/stage.mjs';

const FAILED = { session: { outcome: 'error' }, finds: ['run-failed'], guard: { '--succeeded': 1 } };
const routed = (...sources) => sources.map((modelSource) => ({ modelSource }));

/** For each scenario's logs: `finds` are the findings above info, `guard` maps rules to exit codes, the rest is report. */
const SCENARIOS = [
  {
    name: 'ghost-haiku',
    logs: {
      job: { guard: { '--model opus --succeeded': 0, '--model haiku': 1 } },
      'result-only': { main: { basis: 'usage' }, guard: { '--model opus': 0, '--model opus --strict': 3 } },
    },
  },
  { name: 'downgrade', logs: { job: { finds: ['model-downgraded'], guard: { '--model opus': 1 } } } },
  { name: 'fallback', logs: { job: { finds: ['model-fallback'], guard: { '--model opus': 1, '--model sonnet': 0 } } } },
  { name: 'haiku-chosen', logs: { job: { guard: { '--model haiku': 0, '--no-subagent-model opus': 1 } } } },
  {
    name: 'opus-routes',
    since: '2.1.178',
    logs: {
      job: {
        subagents: routed('definition', 'inherited'),
        denials: [{ tool: 'Agent', cause: 'deny-rule' }],
        finds: ['model-rule-bypassed', 'model-rule-bypassed'],
        guard: { '--no-denials': 1 },
      },
    },
  },
  {
    name: 'opus-default',
    since: '2.1.251',
    logs: { job: { subagents: routed('call', 'definition', 'env-default'), finds: ['subagent-model-not-forced'] } },
  },
  {
    name: 'opus-forced',
    logs: {
      job: { subagents: routed('env-forced', 'env-forced', 'env-forced'), guard: { '--no-subagent-model opus': 0 } },
    },
  },
  {
    name: 'nested',
    logs: {
      job: {
        advisor: { total: 2, fromSubagents: 1, consultations: [{ outcome: 'readable' }, { outcome: 'error' }] },
        subagents: ['completed', 'completed', 'failed', 'completed'].map((status) => ({ status })),
        guard: { '--max-consultations 2': 0, '--max-consultations 1': 1 },
      },
    },
  },
  { name: 'moved', logs: { job: { subagents: ['stopped', 'completed', 'completed'].map((status) => ({ status })) } } },
  { name: 'behind', logs: { job: { finds: ['worktree-misses-commits'] } } },
  {
    name: 'failed',
    mainActors: ['refused', 'turns', 'budget'],
    logs: { refused: { ...FAILED, finds: ['run-failed', 'usage-limit'] }, turns: FAILED, budget: FAILED },
  },
  {
    name: 'resumed',
    mainActors: ['first', 'second', 'fork'],
    logs: {
      'job-1': { guard: { '--model sonnet': 0 } },
      'job-2': { guard: { '--model opus': 0 } },
      'job-3': {},
      'job-4': {},
    },
  },
];

for (const { name, since, mainActors, logs } of SCENARIOS) {
  test.concurrent.skipIf(since && clientIsBefore(since))(`the ${name} job`, async ({ expect }) => {
    const { default: scenario } = await import(`../../rig/scenarios/${name}.mjs`);
    await onStage({ ...scenario, pace: 10 }, async (rig) => {
      await scenario.play(rig);
      const costs = [];
      for (const [log, { finds = [], guard = {}, ...facts }] of Object.entries(logs)) {
        const path = join(rig.out, `${log}.jsonl`);
        const report = await rig.crewtopJson('report', path);
        expect(report).toMatchObject({ session: { status: 'ended', damagedLines: 0 } });
        expect(report).toMatchObject(facts);
        expect(report.cost.totalUsd).toBeCloseTo(clientTotal(path), 6);
        const warnings = report.findings.filter(({ severity }) => severity !== 'info');
        expect(warnings.map(({ code }) => code).sort()).toEqual(finds);
        for (const [rules, exitCode] of Object.entries(guard)) {
          const { status, stdout } = await rig.run('crewtop', 'guard', path, ...rules.split(' '));
          expect(status, `guard ${rules}\n${stdout}`).toBe(exitCode);
        }
        costs.push({ ...report.cost.byRole, total: report.cost.runUsd });
      }

      const bill = billOf(rig.ledger, mainActors);
      for (const part of ['total', 'advisor', 'subagents']) {
        expect(
          costs.reduce((sum, cost) => sum + cost[part], 0),
          part,
        ).toBeCloseTo(bill[part], 6);
      }
    });
  });
}
