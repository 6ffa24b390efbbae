// The client is killed while a subagent works in its worktree: no result, no cost-state, and a stale registry entry.
import { crew, read, shop, spawn, stream } from './shop.mjs';

export default {
  trusted: true,
  files: { ...shop, ...crew },
  actors: {
    main: {
      prompt: 'Audit the shop',
      steps: [
        { use: [spawn('auditor', 'Audit everything', 'Audit everything.')], tokens: [4, 200, 0, 20000] },
        { say: 'Waiting.', tokens: [3, 20, 20000, 300] },
      ],
    },
    auditor: {
      prompt: 'Audit everything.',
      steps: [
        { use: [read('vat.py')], tokens: [4, 100, 0, 9000] },
        ...Array(40).fill({
          use: [['Bash', { command: 'sleep 20', description: 'Wait' }]],
          tokens: [3, 50, 9000, 200],
        }),
      ],
    },
  },
  play: ({ headless, served, sleep }) =>
    headless(['-p', 'Audit the shop', '--model', 'sonnet', '--allowedTools', 'Bash(sleep *)', ...stream], {
      killWhen: served('auditor', 2).then(() => sleep(4000)),
    }),
};
