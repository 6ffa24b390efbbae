// Totals that the client's own fields would get wrong, against the API's ledger.
import { join } from 'node:path';
import { test } from 'vitest';
import forks, { FORK, FORK_OF_FORK, IN_INTERFACE, PARENT } from '../../rig/scenarios/forks.mjs';
import { crew, read, shop, spawn, stream } from '../../rig/scenarios/shop.mjs';
import { hold } from './support/hold.mjs';
import { billOf } from './support/ledger.mjs';
import { onStage } from './support/stage.mjs';

test.concurrent('forks and a branch each cost their own replies, and history counts those once', async ({ expect }) => {
  await onStage(forks, async (rig) => {
    await forks.play(rig);
    const spentBy = (...actors) => billOf(rig.ledger.filter(({ actor }) => actors.includes(actor))).total;
    const sessions = {
      [PARENT]: ['first', 'resumed'],
      [FORK]: ['fork'],
      [FORK_OF_FORK]: ['forkOfFork'],
      [IN_INTERFACE]: ['inInterface'],
    };
    for (const [id, actors] of Object.entries(sessions)) {
      const { turns } = await rig.crewtopJson('report', id);
      expect(turns.map(({ costUsd }) => costUsd)).toEqual(actors.map((actor) => expect.closeTo(spentBy(actor), 6)));
    }
    const { total } = await rig.crewtopJson('history');
    expect(total.totalUsd - total.byRole.other).toBeCloseTo(spentBy(...Object.keys(forks.actors)), 6);
  });
});

test.concurrent('a subagent that a dearer model serves breaks a cap, from the log alone', async ({ expect }) => {
  const servedBy = 'claude-opus-4-8';
  const launch = spawn('mapa', 'Map', 'Map the shop', { run_in_background: false });
  const actors = {
    main: { prompt: 'Survey it', steps: [{ use: [launch] }, { say: 'Surveyed.' }] },
    mapa: {
      prompt: 'Map the shop',
      steps: [
        { use: [read('vat.py')], tokens: [10_000, 20_000], servedBy },
        { say: 'Mapped.', tokens: [12_000, 20_000], servedBy },
      ],
    },
  };
  await onStage({ trusted: true, pace: 10, files: { ...shop, ...crew }, actors }, async (rig) => {
    await rig.headless(['-p', 'Survey it', '--model', 'sonnet', '--no-session-persistence', ...stream]);
    const served = billOf(rig.ledger.map((reply) => ({ ...reply, asked: reply.model }))).total;
    const verdictAt = async (cap) =>
      (await rig.crewtopJson('guard', join(rig.out, 'job.jsonl'), '--max-cost', cap.toFixed(4))).verdict;
    expect([await verdictAt(served - 0.001), await verdictAt(served + 0.001)]).toEqual(['broken', 'holds']);
  });
});

test.concurrent('two unsaved runs under one session id add up', async ({ expect }) => {
  const steps = [1, 2].map((n) => ({ say: 'Done.', tokens: [10_000 * n, 1000] }));
  await onStage(
    { trusted: true, pace: 10, files: shop, actors: { main: { prompt: 'Survey it', steps } } },
    async (rig) => {
      const args = [
        '-p',
        'Survey it',
        '--model',
        'sonnet',
        '--session-id',
        PARENT,
        '--no-session-persistence',
        ...stream,
      ];
      await rig.headless(args);
      await rig.headless(args);
      const { cost } = await rig.crewtopJson('report', join(rig.out, 'job.jsonl'));
      expect(rig.ledger.filter(({ actor }) => actor === 'main')).toHaveLength(2);
      expect(cost.runUsd).toBeCloseTo(billOf(rig.ledger).total, 6);
    },
  );
});

test.concurrent('two clients that have one session open at once add up', async ({ expect }) => {
  const reading = { use: [read('vat.py')], tokens: [4, 500, 30_000, 2000] };
  const actors = {
    first: { prompt: 'Explain vat.py', steps: [{ say: 'It adds VAT.', tokens: [4, 3000, 0, 30_000] }] },
    long: { prompt: 'Survey it', steps: [reading, reading, reading, { say: 'Done.', tokens: [4, 900, 32_000, 100] }] },
    short: { prompt: 'Name the rate', steps: [{ say: 'It is 21%.', tokens: [4, 100, 31_000, 50] }] },
  };
  const held = hold({ trusted: true, pace: 10, files: shop, actors }, 'long', 3);
  await onStage(held.scenario, async (rig) => {
    const job = (name, flag) =>
      rig.headless(['-p', actors[name].prompt, flag, PARENT, '--model', 'sonnet', ...stream], { name });
    await job('first', '--session-id');
    const long = job('long', '--resume');
    await held.reached();
    await job('short', '--resume');
    held.release();
    await long;
    expect((await rig.crewtopJson('report', PARENT)).cost.totalUsd).toBeCloseTo(billOf(rig.ledger).total, 6);
  });
});
