// One conversation over four runs: started, resumed on another model, compacted, then forked into a second session.
import { read, shop, stream } from './shop.mjs';

export default {
  trusted: true,
  files: shop,
  actors: {
    first: {
      prompt: 'Explain vat.py',
      steps: [
        { use: [read('vat.py')], tokens: [4, 90, 0, 20000] },
        { say: 'It adds VAT.', tokens: [3, 400, 20000, 300] },
      ],
    },
    second: {
      prompt: 'Now explain cart.py',
      steps: [
        { say: 'It sums a cart.', tokens: [4, 500, 0, 20800] },
        { say: '<summary>Both files were explained.</summary>', tokens: [900, 1500, 20800] },
      ],
    },
    fork: { prompt: 'Try another approach', steps: [{ say: 'Use Decimal.', tokens: [4, 700, 0, 17000] }] },
  },
  async play({ headless }) {
    await headless(['-p', 'Explain vat.py', '--model', 'sonnet', ...stream], { name: 'job-1' });
    await headless(['-p', 'Now explain cart.py', '--continue', '--model', 'opus', ...stream], { name: 'job-2' });
    await headless(['-p', '/compact', '--continue', '--model', 'opus', ...stream], { name: 'job-3' });
    await headless(['-p', 'Try another approach', '--continue', '--fork-session', '--model', 'opus', ...stream], {
      name: 'job-4',
    });
  },
};
