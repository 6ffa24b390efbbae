// A deny rule on Agent(model:opus) stops the call that names Opus, but not a definition that does, nor inheritance.
import { agent, foreground, shop, spawn, stream } from './shop.mjs';

export const routes = (settings) => ({
  trusted: true,
  files: {
    ...shop,
    '.claude/settings.json': settings,
    '.claude/agents/architect.md': agent(
      { name: 'architect', description: 'Use for design questions.', model: 'opus' },
      'Judge the design.',
    ),
    '.claude/agents/helper.md': agent({ name: 'helper', description: 'Use for small jobs.' }, 'Do the job.'),
  },
  actors: {
    main: {
      prompt: 'Review the shop three ways',
      steps: [
        {
          use: [spawn('helper', 'Named in the call', 'Review by the call.', { ...foreground, model: 'opus' })],
          tokens: [4, 150, 0, 20000],
        },
        {
          use: [spawn('architect', 'Named in the definition', 'Review by the definition.', foreground)],
          tokens: [3, 150, 20000, 300],
        },
        { use: [spawn('helper', 'Named nowhere', 'Review by inheritance.', foreground)], tokens: [3, 150, 20300, 300] },
        { say: 'Reviewed.', tokens: [3, 90, 20600, 300] },
      ],
    },
    call: { prompt: 'Review by the call.', steps: [{ say: 'Fine.', tokens: [4, 700, 0, 9000] }] },
    definition: { prompt: 'Review by the definition.', steps: [{ say: 'Fine.', tokens: [4, 800, 0, 9000] }] },
    inherited: { prompt: 'Review by inheritance.', steps: [{ say: 'Fine.', tokens: [4, 900, 0, 9000] }] },
  },
  play: ({ headless }) => headless(['-p', 'Review the shop three ways', '--model', 'opus', ...stream]),
});

export default routes({ permissions: { deny: ['Agent(model:opus)'] } });
