// For `crewtop demo loop`: an ordinary session in the client's interface. It fixes a bug, fails the same push five
// times, and then waits for leave to force it.
import { bash, read, shop } from './shop.mjs';

const prompt = 'Fix the VAT rounding and push it';
const TASKS = ['Round VAT to cents', 'Run the tests', 'Push the branch'];

const fix = [
  'Edit',
  { file_path: 'vat.py', old_string: 'int(net * (1 + RATE))', new_string: 'round(net * (1 + RATE), 2)' },
];
const task = (number, status) => ['TaskUpdate', { taskId: String(number), status }];
const push = { use: [bash('git push origin fix-vat')], wait: 900 };

const steps = [
  { use: TASKS.map((subject) => ['TaskCreate', { subject, description: subject }]), wait: 600 },
  { use: [task(1, 'in_progress'), read('vat.py'), read('test_vat.py')], wait: 700 },
  { say: 'It truncates where it should round.', use: [fix], wait: 900 },
  { use: [task(1, 'completed'), task(2, 'in_progress'), bash('python3 -m unittest')], wait: 700 },
  { use: [task(2, 'completed'), task(3, 'in_progress'), bash('git commit -qam "Round VAT to cents"')], wait: 700 },
  ...Array(5).fill(push),
  { say: 'The remote keeps refusing. I will force it.', use: [bash('git push --force origin fix-vat')], wait: 4500 },
];

/** A colleague's commit is on the remote branch, and not in this checkout. */
const DIVERGE = `git init -q --bare ../origin.git && git remote add origin ../origin.git && git checkout -qb fix-vat &&
  git commit -q --allow-empty -m "Add the reduced rate" && git push -q origin fix-vat && git reset -q HEAD~ &&
  git config advice.pushUpdateRejected false`;

export default {
  trusted: true,
  env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
  files: {
    ...shop,
    '.claude/settings.json': {
      model: 'opus',
      permissions: { allow: ['Bash(python3 -m unittest)', 'Bash(git commit *)', 'Bash(git push origin *)'] },
    },
  },
  actors: {
    main: {
      prompt,
      steps: steps.map((step, index) => ({
        ...step,
        tokens: index === 0 ? [4, 320, 0, 0, 24000] : [3, 180, 23100 + 900 * index, 0, 900],
      })),
    },
  },
  play({ interactive, moment, sh, sleep }) {
    sh(DIVERGE);
    return interactive(['--permission-mode', 'acceptEdits'], async ({ until, type }) => {
      await until(/accept edits/i);
      await type(prompt);
      await until(/--force[\s\S]*Do you want to proceed/);
      await sleep(1500);
      moment('last');
    });
  },
};
