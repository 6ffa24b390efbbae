// For a 2.0 client: the tool is Task, subagent files lie beside the session's, and warm-up calls leave files of their own.
import { read, shop, stream } from './shop.mjs';

export default {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Explore the shop',
      steps: [
        {
          use: [['Task', { subagent_type: 'Explore', description: 'Look around', prompt: 'Look around.' }]],
          tokens: [4, 30, 0, 15000],
        },
        { say: 'Small.', tokens: [3, 5, 15000, 400] },
      ],
    },
    explorer: {
      prompt: 'Look around.',
      steps: [
        { use: [read('vat.py')], tokens: [6000, 120] },
        { say: 'Three files.', tokens: [6400, 400] },
      ],
    },
  },
  play: ({ headless }) => headless(['-p', 'Explore the shop', '--model', 'opus', ...stream]),
};
