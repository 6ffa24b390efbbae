// The fix is committed, but the repository has a remote and worktree.baseRef is unset: the auditor still gets old code.
import { bash, crew, foreground, read, shop, spawn, stream } from './shop.mjs';

const fix = [
  'Edit',
  { file_path: 'vat.py', old_string: 'int(net * (1 + RATE))', new_string: 'round(net * (1 + RATE), 2)' },
];

export default {
  trusted: true,
  files: { ...shop, ...crew },
  actors: {
    main: {
      prompt: 'Fix, commit and audit',
      steps: [
        { use: [read('vat.py')], tokens: [4, 60, 0, 20000] },
        { use: [fix], tokens: [3, 160, 20000, 400] },
        { use: [bash('git commit -qam "Round VAT to cents"')], tokens: [3, 90, 20400, 300] },
        { use: [spawn('auditor', 'Audit the commit', 'Audit the commit.', foreground)], tokens: [3, 140, 20700, 200] },
        { say: 'The auditor found no fix.', tokens: [3, 70, 20900, 500] },
      ],
    },
    auditor: {
      prompt: 'Audit the commit.',
      steps: [
        { use: [read('vat.py')], tokens: [4, 60, 0, 9000] },
        { say: 'vat.py still truncates.', tokens: [3, 120, 9000, 300], wait: 5000 },
      ],
    },
  },
  async play({ headless, sh, served, moment }) {
    sh(
      'git clone -q --bare . ../origin.git && git remote add origin ../origin.git && git fetch -q origin && git remote set-head origin main',
    );
    const job = headless([
      '-p',
      'Fix, commit and audit',
      '--model',
      'sonnet',
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash(git commit *)',
      ...stream,
    ]);
    await served('auditor', 2);
    moment('auditing');
    await job;
  },
};
