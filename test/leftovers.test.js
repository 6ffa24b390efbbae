import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { endProcessesWith } from '../rig/leftovers.mjs';
import { scratch } from './support/scratch.js';

test.runIf(process.platform === 'linux')('a run’s orphans are ended, and no process of another run', async () => {
  const [ours, theirs] = [scratch(), scratch()];
  for (const home of [ours, theirs]) home.sh("setsid sh -c 'while :; do : > written; sleep 0.01; done' >&- 2>&- &");
  const hasWritten = (home) => fs.existsSync(home.path('written'));
  await vi.waitUntil(() => hasWritten(ours) && hasWritten(theirs), 20_000);

  endProcessesWith(`HOME=${ours.home}`);
  ours.remove('written');
  for (let round = 0; round < 3; round++) {
    theirs.remove('written');
    await vi.waitUntil(() => hasWritten(theirs), 20_000);
  }
  expect(hasWritten(ours)).toBe(false);
});
