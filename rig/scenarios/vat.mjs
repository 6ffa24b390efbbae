// Sonnet works, two Haiku subagents search, Opus advises three times (once for a subagent), and an auditor in a
// worktree runs twice: before the fix is committed and after. Headless, in a folder that was never trusted.
import { bash, crew, foreground, read, shop, spawn, stream } from './shop.mjs';

const opus = (input, output) => ({ model: 'claude-opus-5-5', tokens: [input, output] });
const fix = [
  'Edit',
  { file_path: 'vat.py', old_string: 'int(net * (1 + RATE))', new_string: 'round(net * (1 + RATE), 2)' },
];
const audit = (prompt, verdict) => ({
  prompt,
  steps: [
    { use: [read('vat.py')], tokens: [4, 140, 0, 11200], wait: 1200 },
    { use: [bash('python3 -m unittest')], tokens: [3, 160, 11200, 600], wait: 1500 },
    { say: verdict, tokens: [3, 420, 11800, 400], wait: 1500 },
  ],
});

export default {
  files: {
    ...shop,
    ...crew,
    '.claude/settings.json': {
      model: 'claude-sonnet-5-5',
      advisorModel: 'opus',
      worktree: { baseRef: 'head' },
      permissions: {
        allow: ['Bash(python3 -m unittest *)', 'Bash(python3 -m pytest *)', 'Bash(git diff *)', 'Bash(git log *)'],
      },
    },
  },
  pace: 400,
  actors: {
    main: {
      prompt: 'Fix the VAT rounding bug',
      steps: [
        {
          say: 'Mapping the repository first.',
          use: [
            spawn('mapa', 'Map the repository', 'Map this repository.'),
            spawn('usos', 'Find with_vat callers', 'Find the callers of with_vat.'),
          ],
          tokens: [6, 610, 0, 24800],
        },
        { use: [read('vat.py')], tokens: [3, 120, 24800, 900], wait: 6000 },
        {
          advisor: opus(48200, 4300),
          say: 'Rounding to cents, as advised.',
          use: [fix],
          tokens: [5, 980, 51400, 5200],
        },
        {
          use: [spawn('auditor', 'Audit the fix', 'Audit the VAT fix, round one.', foreground)],
          tokens: [3, 380, 30900, 1400],
        },
        {
          say: 'The auditor saw the old code. Committing first.',
          use: [bash('git commit -qam "Round VAT to cents"')],
          tokens: [3, 330, 32300, 1900],
        },
        {
          use: [spawn('auditor', 'Audit the commit', 'Audit the VAT fix, round two.', foreground)],
          tokens: [3, 360, 34200, 700],
        },
        {
          advisor: opus(56900, 3600),
          say: 'VAT is now rounded to cents. The tests could not be run.',
          tokens: [5, 1240, 69800, 4100],
        },
      ],
    },
    mapa: {
      prompt: 'Map this repository.',
      steps: [
        { use: [read('cart.py'), read('test_vat.py')], tokens: [2900, 210], wait: 600 },
        {
          advisor: opus(22400, 1900),
          say: 'vat.py computes VAT, cart.py sums it, test_vat.py tests it.',
          tokens: [7400, 520],
        },
      ],
    },
    usos: {
      prompt: 'Find the callers of with_vat.',
      steps: [
        { use: [read('cart.py')], tokens: [2800, 150], wait: 900 },
        { say: 'with_vat is called in cart.py and test_vat.py.', tokens: [3600, 330], wait: 900 },
      ],
    },
    'auditor-1': audit(
      'Audit the VAT fix, round one.',
      'vat.py still truncates: I see no fix here, and I could not run the tests.',
    ),
    'auditor-2': audit('Audit the VAT fix, round two.', 'The fix reads right. I could not run the tests.'),
  },
  async play({ headless, served, moment, sleep }) {
    const job = headless([
      '-p',
      'Fix the VAT rounding bug',
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash(git commit *)',
      ...stream,
    ]);
    await served('auditor-1', 2);
    await sleep(700);
    moment('auditing');
    await job;
  },
};
