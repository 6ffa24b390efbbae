// The main thread enters a worktree, which moves its transcript to another project folder. It then starts a workflow,
// and a background subagent that it stops.
import { read, shop, spawn, stream } from './shop.mjs';

const script = `export const meta = { name: 'survey', description: 'Survey both files' }
return await parallel([() => agent('Survey vat.py.', { model: 'haiku' }), () => agent('Survey cart.py.')])`;
// The search is stopped in its sleep, not in mid-reply, so that the client bills everything in the ledger.
async function stop(request, { served }) {
  await served('slow', 2);
  return {
    use: [['TaskStop', { task_id: request.match(/agentId: (\w+)/)[1] }]],
    tokens: [3, 40, 22000, 200],
    wait: 1500,
  };
}

export default {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Rework the shop in a worktree',
      steps: [
        {
          use: [['ToolSearch', { query: 'select:EnterWorktree,TaskStop', max_results: 2 }]],
          tokens: [4, 60, 0, 20000],
        },
        { use: [['EnterWorktree', { name: 'rework' }]], tokens: [3, 50, 20000, 900] },
        { use: [spawn('general-purpose', 'Slow search', 'Search slowly.')], tokens: [3, 120, 20900, 500] },
        stop,
        { use: [['Workflow', { script }]], tokens: [3, 220, 22200, 300] },
        { say: 'Waiting for the survey.', tokens: [3, 20, 22500, 300] },
        { say: 'Surveyed.', tokens: [3, 200, 22800, 600] },
      ],
    },
    slow: {
      prompt: 'Search slowly.',
      steps: [
        { use: [read('vat.py')], tokens: [4, 70, 0, 9000] },
        { use: [['Bash', { command: 'sleep 20', description: 'Wait' }]], tokens: [3, 50, 9000, 200] },
      ],
    },
    'workflow-vat': { prompt: 'Survey vat.py.', steps: [{ say: 'It truncates.', tokens: [8000, 300], wait: 800 }] },
    'workflow-cart': { prompt: 'Survey cart.py.', steps: [{ say: 'It sums.', tokens: [4, 350, 0, 8000], wait: 800 }] },
  },
  play: ({ headless }) =>
    headless([
      '-p',
      'Rework the shop in a worktree',
      '--model',
      'sonnet',
      '--allowedTools',
      'Bash(sleep *)',
      'Workflow',
      'EnterWorktree',
      ...stream,
    ]),
};
