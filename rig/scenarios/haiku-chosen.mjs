// Haiku is the chosen main model, and an Opus subagent writes far more than it does. Nothing was downgraded.
import { foreground, shop, spawn, stream } from './shop.mjs';

export default {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Delegate the essay',
      steps: [
        {
          use: [spawn('general-purpose', 'Write the essay', 'Write the essay.', { ...foreground, model: 'opus' })],
          tokens: [15000, 90],
        },
        { say: 'Done.', tokens: [16000, 20] },
      ],
    },
    writer: { prompt: 'Write the essay.', steps: [{ say: 'An essay.', tokens: [4, 6000, 0, 9000] }] },
  },
  play: ({ headless }) => headless(['-p', 'Delegate the essay', '--model', 'haiku', ...stream]),
};
