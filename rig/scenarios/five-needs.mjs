// Five sessions at once in the client's interface, each in need of something else.
import { agent, bash, shop, spawn } from './shop.mjs';

const question = {
  question: 'Which VAT rate applies to books?',
  header: 'Rate',
  multiSelect: false,
  options: ['Reduced', 'Standard'].map((label) => ({ label, description: label })),
};
const failing = { use: [bash('python3 -m pytest')] };

const sessions = {
  command: { prompt: 'Publish the branch', steps: [{ use: [bash('git push --force origin main')] }] },
  question: { prompt: 'Price the books', steps: [{ use: [['AskUserQuestion', { questions: [question] }]] }] },
  looping: { prompt: 'Make the suite pass', steps: [...Array(6).fill(failing), { ...failing, wait: 600_000 }] },
  shell: {
    prompt: 'Start the server',
    steps: [{ use: [['Bash', { command: 'sleep 600', run_in_background: true }]] }, { say: 'The server is up.' }],
  },
  delegating: {
    prompt: 'Tidy the build',
    steps: [{ use: [spawn('cleaner', 'Clean the build', 'Remove the old build.')] }, { say: 'The cleaner is at it.' }],
  },
};

/** Opens a client for each session, and sends its prompt. */
export async function startAll({ terminal }) {
  for (const { prompt } of Object.values(sessions)) {
    const client = terminal(['claude', '--model', 'sonnet', '--permission-mode', 'default']);
    await client.until(/shortcuts|manual|❯/i);
    await client.type(prompt);
  }
}

export default {
  trusted: true,
  // No title is scripted, so each session goes by its prompt.
  housekeeping: { say: '{}', tokens: [420, 18] },
  files: {
    ...shop,
    'pytest.py': 'raise SystemExit("No database at localhost:5432")\n',
    '.claude/agents/cleaner.md': agent({ name: 'cleaner', description: 'Use to tidy up.' }, 'Tidy up.'),
    '.claude/settings.json': { permissions: { allow: ['Bash(python3 -m pytest)', 'Bash(sleep *)'] } },
  },
  actors: {
    ...sessions,
    cleaner: { prompt: 'Remove the old build.', steps: [{ use: [bash('rm -rf build')], wait: 1500 }] },
  },
  async play(rig) {
    await startAll(rig);
    await rig.served('cleaner', 1);
    await rig.sleep(4000);
    rig.moment('needs');
  },
};
