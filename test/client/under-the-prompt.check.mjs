// What crewtop draws inside the client's own interface: the status line and the mod.
import { resolve } from 'node:path';
import { test } from 'vitest';
import { crew, read, shop, spawn } from '../../rig/scenarios/shop.mjs';
import { hold } from './support/hold.mjs';
import { billOf, dollars, shownModel } from './support/ledger.mjs';
import { recipe } from './support/recipes.mjs';
import { clientIsBefore, onStage, READY } from './support/stage.mjs';

/** The oldest client that the mod was tried on. */
const lacksMods = clientIsBefore('2.1.316');

/** Two consultations, and a subagent that runs until the line has named it. */
async function watchTheLine({ settings = {}, command = 'claude' }) {
  const advisor = { model: 'claude-opus-5-5', tokens: [22400, 1900] };
  const actors = {
    main: {
      prompt: 'Map the shop',
      steps: [
        { advisor, use: [spawn('mapa', 'Look around', 'Map this repository.')], tokens: [4, 200, 0, 22000] },
        { say: 'Under way.', tokens: [3, 30, 22000, 300] },
        { say: 'All mapped.', tokens: [3, 30, 22300, 300] },
      ],
    },
    mapa: {
      prompt: 'Map this repository.',
      steps: [
        { advisor, use: [read('cart.py')], tokens: [2900, 210] },
        { say: 'Three files.', tokens: [3400, 320] },
      ],
    },
  };
  const files = { ...shop, ...crew, '.claude/settings.json': settings };

  const mapping = hold({ trusted: true, files, actors }, 'mapa', 1);
  await onStage(mapping.scenario, async ({ terminal, ledger, served }) => {
    const { until, type } = terminal(['sh', '-c', `exec ${command.trim()} --model sonnet --permission-mode default`]);
    await until(READY);
    await type(actors.main.prompt);
    await Promise.all([served('main', 2), served('mapa', 1)]);
    const start = `main ${shownModel(ledger, 'main')} · advisor 2 (1 from subagents) · `;
    await until(`${start}1 running (mapa ${shownModel(ledger, 'mapa')})`);
    mapping.release();
    await until('All mapped.');
    await until(new RegExp(`from subagents\\) · ≈?\\${dollars(billOf(ledger).total)}`));
  });
}

test.concurrent("`crewtop line` is the client's status line", () =>
  watchTheLine({ settings: recipe("The client's status line") }));

test.concurrent.skipIf(lacksMods)('the mod draws under the prompt', () => watchTheLine({ command: recipe('The mod') }));

test.concurrent.skipIf(lacksMods)('the mod is valid, and passes its own tests', ({ expect }) =>
  onStage({}, async ({ run }) => {
    const validated = await run('claude', 'plugin', 'validate', resolve('mod'));
    expect(validated.status, validated.stdout + validated.stderr).toBe(0);
    const { status, stdout, stderr } = await run('claude', 'plugin', 'test', resolve('mod'));
    expect(status, stdout + stderr).toBe(0);
    expect(stdout + stderr).toMatch(/[1-9]\d* pass\s+0 fail/);
  }),
);
