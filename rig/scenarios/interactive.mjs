// The client's own interface: a permission prompt that waits and is refused, a background subagent, /model, and /clear.
import { bash, crew, read, shop, spawn } from './shop.mjs';

export default {
  trusted: true,
  files: { ...shop, ...crew },
  actors: {
    main: {
      prompt: 'Run the tests',
      steps: [
        { use: [spawn('mapa', 'Map the repository', 'Map this repository.')], tokens: [4, 200, 0, 0, 22000] },
        { use: [bash('python3 -m unittest')], tokens: [3, 90, 22000, 0, 400] },
        { say: 'Mapped.', tokens: [3, 30, 22400, 0, 300] },
      ],
    },
    mapa: {
      prompt: 'Map this repository.',
      steps: [
        { use: [read('cart.py')], tokens: [2900, 210] },
        { say: 'Three files.', tokens: [3400, 320], wait: 7000 },
      ],
    },
    switched: { prompt: 'Think harder', steps: [{ say: 'Thought through.', tokens: [4, 900, 0, 0, 23000] }] },
    cleared: { prompt: 'Start afresh', steps: [{ say: 'A clean slate.', tokens: [4, 40, 0, 0, 21000] }] },
  },
  play: ({ interactive, moment, sleep }) =>
    interactive(['--model', 'sonnet', '--permission-mode', 'manual'], async ({ until, type, press, screen }) => {
      await until(/shortcuts|manual/i);
      await type('Run the tests');
      await until(/Do you want to proceed/);
      await sleep(1500);
      moment('waiting');
      await sleep(8000);
      press('Escape');
      await sleep(3000);
      await type('/model opus');
      await sleep(1500);
      if (/Switch model\?/.test(screen())) press('Enter');
      await sleep(1000);
      await type('Think harder');
      await until(/Thought through/);
      await sleep(1500);
      moment('idle');
      await type('/clear');
      await sleep(1500);
      await type('Start afresh');
      await until(/A clean slate/);
      await sleep(1000);
      await type('/exit');
      await sleep(3000);
    }),
};
