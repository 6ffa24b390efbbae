// The screen says why the client asks, copies the rule, and shows the refusal and the end of the turn.
import { expect, test } from 'vitest';
import { bash, shop } from '../../rig/scenarios/shop.mjs';
import { onStage, READY, startScreen } from './support/stage.mjs';

const asking = {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Run the tests',
      steps: [
        { use: [bash('npm test | tail -5')], tokens: [4, 90, 0, 0, 22000] },
        { say: 'I left the **tests** alone.', tokens: [3, 30, 22000, 0, 300] },
      ],
    },
  },
};

test('the screen follows a permission prompt that is refused with feedback', async () => {
  await onStage(asking, async (rig) => {
    const monitor = await startScreen(rig);
    await rig.interactive(['--model', 'sonnet', '--permission-mode', 'default'], async ({ until, type, press }) => {
      await until(READY);
      await type('Run the tests');
      await until(/Do you want to proceed/);
      await monitor.until('waiting', 'main asks: Bash npm test | tail -5', /why .*npm test.* has no rule/);
      monitor.press('y');
      await monitor.until('Copied');
      expect(monitor.tmux('show-buffer')).toBe('"Bash(npm test)"');

      press('Up');
      await until(/❯ \d\. No/);
      press('Tab');
      await type('Not on this machine');
      await until('I left the');
      await monitor.until('idle', /said +I left the tests alone\./, 'you: Not on this machine');
      monitor.press('T');
      await monitor.until('1 prompt', 'It answered');
      await type('/exit');
      await until('[exit 0]');
    });
  });
});
