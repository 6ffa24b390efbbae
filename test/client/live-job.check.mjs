// crewtop is started first, and follows a headless job while the client writes it.
import { join } from 'node:path';
import { test } from 'vitest';
import killed from '../../rig/scenarios/killed.mjs';
import { foreground, shop, spawn } from '../../rig/scenarios/shop.mjs';
import vat from '../../rig/scenarios/vat.mjs';
import { waitFor } from '../../rig/wait.mjs';
import { hold } from './support/hold.mjs';
import { billOf, dollars, shownModel } from './support/ledger.mjs';
import { clientTotal } from './support/records.mjs';
import { onStage, startScreen } from './support/stage.mjs';

/** The client's own total carries no `≈` or `≥`. */
const reported = (usd) => new RegExp(`(?<![≈≥])\\${dollars(usd)}`);

test.concurrent('the screen and the plain lines follow the vat job', async ({ expect }) => {
  const audit = hold({ ...vat, pace: 50 }, 'auditor-1', 1);
  await onStage(audit.scenario, async (rig) => {
    const { ledger } = rig;
    const log = join(rig.out, 'job.jsonl');
    const screens = [await startScreen(rig), await startScreen(rig, log)];
    const plain = rig.background('crewtop', log);
    const job = vat.play({ ...rig, moment: () => {} });

    await audit.reached();
    const models = [shownModel(ledger, 'main'), shownModel(ledger, 'mapa'), 'opus-5-5'];
    const crew = ['mapa', 'usos', 'auditor', ...models];
    for (const { until } of screens)
      await until(...crew, 'working', 'vat.py', 'trusted', dollars(billOf(ledger).total));
    await plain.until(/launch.*auditor/);
    const midway = await rig.crewtopJson('report');
    expect(midway.session.status).toBe('working');
    expect(midway.worktrees).toMatchObject([{ unseenFiles: ['vat.py'] }]);
    audit.release();
    await job;

    const { total, ...byRole } = billOf(ledger);
    expect(clientTotal(log)).toBeCloseTo(total, 6);
    for (const { until, press } of screens) {
      await until(...crew, 'ended', reported(total), dollars(byRole.advisor), dollars(byRole.main));
      press('q');
      await until('[exit 0]');
    }
    const { status, stdout } = await plain.ended;
    expect(status).toBe(0);
    expect(stdout).toMatch(reported(total));
    const count = (pattern) => stdout.split('\n').filter((line) => pattern.test(line)).length;
    expect([/ launch /, / finish /, / consulted /, / was denied /].map(count), stdout).toEqual([4, 4, 3, 2]);
    const { cost } = await rig.crewtopJson('report');
    for (const [role, usd] of Object.entries(byRole)) expect(cost.byRole[role], role).toBeCloseTo(usd, 6);
  });
});

test.concurrent('a client that is killed is lost, with all that it spent', async () => {
  await onStage(killed, async (rig) => {
    const { until } = await startScreen(rig);
    const spent = () => dollars(billOf(rig.ledger).total);
    const killWhen = Promise.all([rig.served('main', 2), rig.served('auditor', 2)]).then(() =>
      until('working', 'auditor', 'sleep 20', spent()),
    );
    await killed.play({ ...rig, headless: (args) => rig.headless(args, { killWhen }) });
    await until('lost', spent());
  });
});

const delegating = {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Delegate the essay',
      steps: [
        {
          use: [spawn('general-purpose', 'Draft an essay', 'Write the essay.', { ...foreground, model: 'opus' })],
          tokens: [4, 90, 0, 20000],
        },
        { say: 'Done.', tokens: [3, 20, 20000, 6000] },
      ],
    },
    writer: { prompt: 'Write the essay.', steps: [{ say: 'An essay.', tokens: [4, 6000, 0, 9000] }] },
  },
};
const PIPELINE = `set -o pipefail
  claude -p 'Delegate the essay' --model sonnet --output-format stream-json --verbose < /dev/null 2>&1 |
    tee ../job.jsonl | crewtop -`;

test.concurrent('the plain lines follow a pipe', async ({ expect }) => {
  const writing = hold(delegating, 'writer', 0);
  await onStage(writing.scenario, async (rig) => {
    const plain = rig.background('bash', '-c', PIPELINE);
    await plain.until(/launch.*Draft an essay/);
    writing.release();
    const { status, stdout } = await plain.ended;
    expect(status).toBe(0);
    const { total } = billOf(rig.ledger);
    expect(clientTotal(join(rig.home, 'job.jsonl'))).toBeCloseTo(total, 6);
    expect(stdout).toMatch(reported(total));
    expect(stdout).toMatch(/finish.*Draft an essay/);
  });
});

test.concurrent('quitting the screen on a pipe leaves the job to finish', async ({ expect }) => {
  const writing = hold(delegating, 'writer', 0);
  await onStage(writing.scenario, async (rig) => {
    const { until, press, screen } = rig.terminal(['bash', '-c', PIPELINE]);
    await writing.reached();
    await until('Draft an essay', shownModel(rig.ledger, 'main'), dollars(billOf(rig.ledger).total));
    press('q');
    await waitFor(
      () => !screen().includes('Draft an essay'),
      () => `q did not close the screen:\n${screen()}`,
    );
    writing.release();
    await until('[exit 0]');
    expect(rig.ledger.at(-1).actor).toBe('main');
    expect(clientTotal(join(rig.home, 'job.jsonl'))).toBeCloseTo(billOf(rig.ledger).total, 6);
  });
});
