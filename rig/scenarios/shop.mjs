// The small Python project and the agent definitions that the scenarios share.
export const agent = (fields, body) =>
  `---\n${Object.entries(fields)
    .map(([key, value]) => `${key}: ${value}`)
    .join('\n')}\n---\n${body}\n`;

export const shop = {
  '.gitignore': '.claude/worktrees/\n__pycache__/\n',
  'vat.py': 'RATE = 0.21\n\n\ndef with_vat(net):\n    return int(net * (1 + RATE))\n',
  'cart.py': 'from vat import with_vat\n\n\ndef total(items):\n    return sum(with_vat(item) for item in items)\n',
  'test_vat.py':
    'import unittest\nfrom vat import with_vat\n\n\nclass Vat(unittest.TestCase):\n    def test_round(self):\n        self.assertEqual(with_vat(100), 121)\n',
};

export const crew = {
  '.claude/agents/mapa.md': agent(
    { name: 'mapa', description: 'Use first, to map the repository.', tools: 'Read, Grep, Glob', model: 'haiku' },
    'List the modules and tests.',
  ),
  '.claude/agents/usos.md': agent(
    { name: 'usos', description: 'Use to find the callers of a function.', tools: 'Read, Grep, Glob', model: 'haiku' },
    'List every caller.',
  ),
  '.claude/agents/auditor.md': agent(
    {
      name: 'auditor',
      description: 'Use before finishing, to check a change.',
      model: 'sonnet',
      isolation: 'worktree',
    },
    'Read the change and run the tests.',
  ),
};

export const stream = ['--output-format', 'stream-json', '--verbose'];
export const read = (file_path) => ['Read', { file_path }];
export const bash = (command) => ['Bash', { command, description: command }];
export const spawn = (subagent_type, description, prompt, more = {}) => [
  'Agent',
  { subagent_type, description, prompt, ...more },
];
export const foreground = { run_in_background: false };
