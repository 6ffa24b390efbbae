// Opus is asked for and Haiku answers every turn. The job ends with is_error: false.
import { read, shop, stream } from './shop.mjs';

const servedBy = 'claude-haiku-5-5';

export default {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Write the pricing strategy',
      steps: [
        { use: [read('vat.py')], tokens: [9000, 120], servedBy },
        { say: 'Charge more.', tokens: [9400, 2100], servedBy },
      ],
    },
  },
  play: ({ headless }) => headless(['-p', 'Write the pricing strategy', '--model', 'opus', ...stream]),
};
