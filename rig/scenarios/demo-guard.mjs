// For `crewtop demo guard`: Opus does the work in few words, and a Stop hook's Haiku call writes more than it did.
import ghost from './ghost-haiku.mjs';
import { read, stream } from './shop.mjs';

const prompt = 'Is the VAT rate right?';

export default {
  ...ghost,
  housekeeping: { ...ghost.housekeeping, tokens: [21400, 640], wait: 1200 },
  actors: {
    main: {
      prompt,
      steps: [
        { use: [read('vat.py')], tokens: [6, 70, 0, 18000], wait: 900 },
        { use: [read('cart.py')], tokens: [3, 60, 18000, 400], wait: 1900 },
        { use: [read('test_vat.py')], tokens: [3, 60, 18400, 400], wait: 1900 },
        { say: 'Yes: 21% is the standard rate.', tokens: [3, 20, 18800, 400], wait: 1900 },
      ],
    },
  },
  play: ({ headless }) => headless(['-p', prompt, '--model', 'opus', ...stream]),
};
