// Five sessions run at once, and crewtop alone must tell what each needs.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import fiveNeeds, { startAll } from '../../rig/scenarios/five-needs.mjs';
import { waitFor } from '../../rig/wait.mjs';
import { onStage, startScreen } from './support/stage.mjs';

test('the board and its alerts say what each of five sessions needs', { timeout: 300_000 }, async () => {
  await onStage(fiveNeeds, async (rig) => {
    const alertsFile = join(rig.out, 'alerts');
    const board = await startScreen(rig, 'sessions', '--on-alert', `cat >> ${alertsFile}`);
    await startAll(rig);
    await board.until(
      '3 waiting for you',
      /waiting .*Publish the branch +Bash git push --force origin main/,
      /waiting .*Price the books +Which VAT rate applies to books\?/,
      /waiting .*Tidy the build +cleaner: Bash rm -rf build/,
      /working .*Make the suite pass +looping ×6: Bash python3 -m pytest/,
      /idle .*Start the server +still runs: sleep 600/,
    );

    const alerts = () => (fs.existsSync(alertsFile) ? fs.readFileSync(alertsFile, 'utf8').trim().split('\n') : []);
    await waitFor(
      () => alerts().length >= 4,
      () => `only these alerts came:\n${alerts().join('\n')}`,
    );
    expect(
      alerts()
        .map((line) => JSON.parse(line).message)
        .sort(),
    ).toEqual([
      expect.stringContaining('looping: Bash python3 -m pytest'),
      'shop: waiting for you: Bash git push --force origin main',
      'shop: waiting for you: Which VAT rate applies to books?',
      'shop: waiting for you: cleaner: Bash rm -rf build',
    ]);

    board.press('Enter');
    await board.until('1 Main', 'git push --force origin main', /2 other/);
    board.press('w');
    await board.until('1 Main', 'Which VAT rate applies to books?');
  });
});
