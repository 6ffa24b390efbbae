// One conversation, copied in every way: forked under -p, that fork forked, and then in the interface forked and branched.
// The parent is resumed last, so that the files' times mislead.
import { read, shop, stream } from './shop.mjs';

export const [PARENT, FORK, FORK_OF_FORK, IN_INTERFACE] = [1, 2, 3, 4].map(
  (n) => `f0000000-0000-4000-8000-00000000000${n}`,
);

const answering = (prompt, size) => ({
  prompt,
  steps: [{ say: `Answered in ${size}.`, tokens: [4, size, 20000, 300] }],
});

export default {
  trusted: true,
  pace: 10,
  files: shop,
  actors: {
    first: {
      prompt: 'Explain vat.py',
      steps: [
        { use: [read('vat.py')], tokens: [4, 90, 0, 20000] },
        { say: 'It adds VAT.', tokens: [3, 400, 20000, 300] },
      ],
    },
    fork: answering('Try Decimal', 1000),
    forkOfFork: answering('Try Fraction', 2000),
    inInterface: answering('Try cents', 4000),
    branch: answering('Try strings', 8000),
    resumed: answering('Explain cart.py', 16000),
  },
  async play({ headless, interactive, sleep }) {
    const job = (name, prompt, ...args) => headless(['-p', prompt, ...args, '--model', 'opus', ...stream], { name });
    const forking = (from, to) => ['--resume', from, '--fork-session', '--session-id', to];
    await job('first', 'Explain vat.py', '--session-id', PARENT);
    await job('fork', 'Try Decimal', ...forking(PARENT, FORK));
    await job('forkOfFork', 'Try Fraction', ...forking(FORK, FORK_OF_FORK));
    await interactive([...forking(PARENT, IN_INTERFACE), '--model', 'opus'], async ({ until, type }) => {
      await until('It adds VAT.');
      await type('Try cents');
      await until('Answered in 4000.');
      await sleep(1500);
      await type('/branch');
      await until(/Branched/i);
      await type('Try strings');
      await until('Answered in 8000.');
      await sleep(1500);
    });
    await job('resumed', 'Explain cart.py', '--resume', PARENT);
  },
};
