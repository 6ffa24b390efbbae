// The screen and guard follow a session that the real client sends to the background.
import { expect, test } from 'vitest';
import { bash, read, shop } from '../../rig/scenarios/shop.mjs';
import { hold } from './support/hold.mjs';
import { onStage, READY, startScreen } from './support/stage.mjs';

const scenario = {
  trusted: true,
  files: shop,
  actors: {
    first: { prompt: 'Explain vat.py', steps: [{ say: 'It holds the rate.', tokens: [4, 200, 0, 0, 22000] }] },
    second: {
      prompt: 'Run the tests',
      steps: [
        { use: [read('vat.py')], tokens: [3, 90, 22000, 0, 400] },
        { use: [bash('python3 -m unittest')], tokens: [3, 90, 22400, 0, 300] },
        // The client asks again for a reply that the hand-over cut off.
        { use: [bash('python3 -m unittest')], tokens: [3, 90, 22400, 0, 300] },
      ],
    },
  },
};

async function byLeftArrow({ type, press, until }, { reached, release }) {
  await type('Run the tests');
  await reached();
  press('Left');
  await until(/[Bb]ackground/);
  release();
}

async function byCommand({ type }, { release }) {
  release();
  await type('/bg Run the tests');
}

test.for([
  ['the left arrow', byLeftArrow],
  ['/bg', byCommand],
])('a session is followed to its job after %s', async ([, sendAway]) => {
  const held = hold(scenario, 'second', 0);
  await onStage(held.scenario, async (rig) => {
    const monitor = await startScreen(rig);
    const client = rig.terminal(['claude', '--model', 'sonnet', '--permission-mode', 'default']);
    await client.until(READY);
    await client.type('Explain vat.py');
    await monitor.until('It holds the rate.', 'idle');
    const { session, cost } = await rig.crewtopJson('report');

    await sendAway(client, held);
    await monitor.until(/waiting for you/, 'python3 -m unittest');
    const { sessions } = await rig.crewtopJson('sessions');
    expect(sessions).toMatchObject([{ status: 'waiting' }, { id: session.id, status: 'ended' }]);
    expect((await rig.crewtopJson('report', session.id)).session.id).toBe(sessions[0].id);
    const verdict = await rig.crewtopJson('guard', session.id, '--max-cost', `${cost.totalUsd}`);
    expect(verdict).toMatchObject({ sessionId: sessions[0].id, verdict: 'broken' });
  });
});
