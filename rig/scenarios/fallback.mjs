// Opus is overloaded, and the client moves to its fallback model.
import { read, shop, stream } from './shop.mjs';

export default {
  trusted: true,
  files: shop,
  overloaded: 'opus',
  actors: {
    main: {
      prompt: 'Write the pricing strategy',
      steps: [
        { use: [read('vat.py')], tokens: [4, 120, 0, 9000] },
        { say: 'Charge more.', tokens: [3, 2100, 9000, 400] },
      ],
    },
  },
  play: ({ headless }) =>
    headless(['-p', 'Write the pricing strategy', '--model', 'opus', '--fallback-model', 'sonnet', ...stream]),
};
