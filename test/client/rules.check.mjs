// The client must still decide as the trials record, and as the matcher says of calls that nobody chose.
import { describe, test } from 'vitest';
import { rulesAddedBy, setupsIn } from '../rules/trials.js';
import { generatedSetups } from './support/generated-calls.mjs';
import { playTrials } from './support/play-trials.mjs';

describe.concurrent.each(['trials', 'corner-trials'])('recorded %s', (name) => {
  test.for(setupsIn(name))('$name', async (setup, { expect }) => {
    const played = await playTrials(setup);
    expect(played.filter(({ client }, at) => client !== setup.trials[at].decision)).toEqual([]);
  });
});

describe.concurrent('generated calls', () => {
  const seed = Number(process.env.PROPERTY_SEED ?? 1);
  const [{ files }] = setupsIn('trials');

  test.for(generatedSetups({ seed, setups: 4, callsEach: 60, files }))(
    '$name: the same decisions, and fixes that work',
    async (setup, { expect }) => {
      const played = await playTrials(setup);
      const decided = played.filter(({ explanation }) => explanation.decision !== 'unknown');
      expect(decided.filter(({ client, explanation }) => client !== explanation.decision)).toEqual([]);
      expect(decided.length / played.length).toBeGreaterThanOrEqual(0.9);

      const fixable = played
        .map(({ call, explanation }) => ({ call, rules: rulesAddedBy(explanation.fix) }))
        .filter(({ rules }) => rules.length > 0);
      const local = { permissions: { allow: fixable.flatMap(({ rules }) => rules) } };
      const again = fixable.length > 0 ? await playTrials({ ...setup, local, trials: fixable }) : [];
      expect(again.filter(({ client }) => client !== 'allow')).toEqual([]);
    },
  );
});
