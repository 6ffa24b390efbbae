// Three jobs that end badly: the API refuses, the turns run out, and the budget runs out.
import { read, shop, stream } from './shop.mjs';

const look = (file) => ({ use: [read(file)], tokens: [4, 90, 0, 20000] });

export default {
  trusted: true,
  files: shop,
  env: { CLAUDE_CODE_MAX_RETRIES: '0' },
  actors: {
    refused: {
      prompt: 'Write the plan',
      steps: [look('vat.py'), { fail: [429, 'rate_limit_error', 'This request would exceed your rate limit.'] }],
    },
    turns: { prompt: 'Read everything', steps: [look('vat.py'), look('cart.py'), look('test_vat.py')] },
    budget: { prompt: 'Spend freely', steps: [look('vat.py'), look('cart.py'), look('test_vat.py')] },
  },
  async play({ headless }) {
    await headless(['-p', 'Write the plan', '--model', 'opus', ...stream], { name: 'refused' });
    await headless(['-p', 'Read everything', '--model', 'opus', '--max-turns', '2', ...stream], { name: 'turns' });
    await headless(['-p', 'Spend freely', '--model', 'opus', '--max-budget-usd', '0.15', ...stream], {
      name: 'budget',
    });
  },
};
