// The matcher against what the real client did. `test/client/rules.check.mjs` plays the same trials on the client.
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/scratch.js';
import { explainTrials, laySetup, setupsIn } from './trials.js';

describe.each([
  ['trials', 1],
  ['corner-trials', 0.7],
  // Not replayed, since the client reads managed settings only from /etc. They were recorded in a mount namespace.
  ['managed-trials', 1],
])('%s', (name, leastDecided) => {
  test.for(setupsIn(name))('$name', async (setup) => {
    const home = scratch().path('~/trial');
    laySetup(setup, home);
    const answers = await explainTrials(setup, home);
    const decided = setup.trials
      .map((trial, at) => ({ trial, answer: answers[at] }))
      .filter(({ answer }) => answer.decision !== 'unknown');
    const isRight = ({ trial: { decision, rule }, answer }) =>
      answer.decision === decision && (!rule || [answer, ...answer.parts].some((part) => part.rule === rule));
    expect(decided.filter((one) => !isRight(one))).toEqual([]);
    expect(decided.length / answers.length).toBeGreaterThanOrEqual(leastDecided);
  });
});
