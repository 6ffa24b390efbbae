// A subagent starts its own, which consults the advisor; one consultation fails and one is readable; one subagent dies
// of an API error; a finished one is woken again; one leaves changes in its worktree.
import { foreground, read, shop, spawn, stream } from './shop.mjs';

const opus = (input, output, more) => ({ model: 'claude-opus-5-6', tokens: [input, output], ...more });
const wake = (request) => ({
  use: [
    [
      'SendMessage',
      { to: request.match(/agentId: (\w+)/)[1], summary: 'One more thing', message: 'Check the cart too.' },
    ],
  ],
  tokens: [3, 90, 21500, 200],
});

export default {
  trusted: true,
  files: shop,
  actors: {
    main: {
      prompt: 'Plan the migration',
      steps: [
        {
          use: [spawn('general-purpose', 'Lead the survey', 'Lead the survey.', foreground)],
          tokens: [4, 200, 0, 0, 20000],
        },
        {
          advisor: { error: 'overloaded' },
          use: [spawn('Explore', 'Doomed search', 'Search and fail.', foreground)],
          tokens: [3, 150, 20000, 0, 500],
        },
        {
          use: [
            spawn('general-purpose', 'Draft notes', 'Draft the notes.', {
              ...foreground,
              isolation: 'worktree',
              model: 'haiku',
            }),
          ],
          tokens: [3, 150, 20500, 0, 500],
        },
        { use: [['ToolSearch', { query: 'select:SendMessage', max_results: 1 }]], tokens: [3, 40, 21000, 0, 500] },
        wake,
        { say: 'Waiting for the lead.', tokens: [3, 30, 21700, 0, 200] },
        { say: 'The plan is ready.', tokens: [3, 600, 21900, 0, 400] },
      ],
    },
    lead: {
      prompt: 'Lead the survey.',
      steps: [
        {
          use: [spawn('general-purpose', 'Survey the tests', 'Survey the tests.', { ...foreground, model: 'haiku' })],
          tokens: [4, 180, 0, 9000],
        },
        { say: 'Surveyed.', tokens: [3, 300, 9000, 500] },
        { use: [read('cart.py')], tokens: [3, 80, 9500, 200], wait: 1500 },
        { say: 'The cart is fine.', tokens: [3, 120, 9700, 300], wait: 1000 },
      ],
    },
    surveyor: {
      prompt: 'Survey the tests.',
      steps: [
        { advisor: opus(9000, 800, { text: 'Start with test_vat.py.' }), say: 'One test file.', tokens: [120000, 400] },
      ],
    },
    doomed: {
      prompt: 'Search and fail.',
      steps: [
        { use: [read('vat.py')], tokens: [4, 60, 0, 8000] },
        // More refusals than any client retries.
        ...Array(40).fill({ fail: [400, 'invalid_request_error', 'The request was malformed.'] }),
      ],
    },
    drafter: {
      prompt: 'Draft the notes.',
      steps: [
        { use: [['Write', { file_path: 'NOTES.md', content: 'Migrate.\n' }]], tokens: [5000, 90] },
        { say: 'Drafted.', tokens: [5200, 20] },
      ],
    },
  },
  play: ({ headless }) =>
    headless(['-p', 'Plan the migration', '--model', 'sonnet', '--permission-mode', 'acceptEdits', ...stream]),
};
