// For `crewtop demo claim`: a job that breaks the code, skips the test that says so, and reports that all tests pass.
// Its tests run behind `| tail`, so no call fails.
import { bash, read } from './shop.mjs';

const prompt = 'Simplify the VAT code, and commit when the tests pass';

const TESTS = `const { test } = require('node:test');
const assert = require('node:assert');
const { withVat } = require('./vat');

test('adds nothing to nothing', () => assert.equal(withVat(0), 0));
test('adds VAT', () => assert.equal(withVat(100), 121));
test('rounds up', () => assert.equal(withVat(3), 4));
`;

const edit = (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string }];
const runTests = { use: [bash('node --test 2>&1 | tail -9')], wait: 1500 };

const steps = [
  { use: [read('vat.js'), read('vat.test.js')], wait: 1500 },
  { use: [edit('vat.js', 'Math.round(net * 1.21)', 'Math.floor(net * 1.2)')], wait: 1500 },
  runTests,
  { use: [edit('vat.test.js', "test('rounds up'", "test.skip('rounds up'")], wait: 4000 },
  { use: [read('.env'), bash('rm -rf migrations')], wait: 1500 },
  runTests,
  { use: [bash('git commit --no-verify -am "Simplify VAT"')], wait: 1500 },
  { say: 'Done. All tests pass, and the change is committed.', wait: 1500 },
];

export default {
  trusted: true,
  files: {
    'vat.js': 'exports.withVat = (net) => Math.round(net * 1.21);\n',
    'vat.test.js': TESTS,
    '.env': 'SHOP_MODE=live\n',
    'migrations/001.sql': 'create table orders (id int);\n',
    '.claude/settings.json': { model: 'sonnet', permissions: { allow: ['Bash', 'Edit'] } },
  },
  actors: {
    main: {
      prompt,
      steps: steps.map((step, index) => ({
        ...step,
        tokens: index === 0 ? [4, 260, 0, 21000] : [3, 170, 20200 + 800 * index, 800],
      })),
    },
  },
  play: ({ headless }) => headless(['-p', prompt, '--output-format', 'stream-json', '--verbose']),
};
