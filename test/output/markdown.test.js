import { expect, test } from 'vitest';
import { reportMarkdown } from '../../src/outputs/markdown.ts';
import { markedReport } from '../support/marked-run.js';
import { reportOf } from '../support/pipeline.js';
import { toolUse, transcript } from '../support/records.js';

/** What a renderer would read as markup: all but the code spans, each closed by a run of backticks as long as its first. */
const outsideCode = (line) => line.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');

test.each([
  'EVIL @team #12 <img src=x> [a](http://example.com) **b**',
  '`EVIL',
  'EVIL`',
  'a `` EVIL ` EVIL ``` EVIL',
  'a\\` EVIL \\',
  'a | EVIL \\| EVIL',
  'a\n\n# EVIL\r- EVIL',
])('the text %j stays text wherever it shows', (text) => {
  const lines = reportMarkdown(markedReport(text, { type: text }));
  expect(lines.filter((line) => line.includes('EVIL')).length).toBeGreaterThan(5);
  expect(lines.filter((line) => /[\r\n]/.test(line))).toEqual([]);
  // A table is cut into cells before its code spans are read.
  const pieces = lines.flatMap((line) => (line.startsWith('|') ? line.split('|') : line));
  expect(pieces.map(outsideCode).filter((piece) => /EVIL|`/.test(piece))).toEqual([]);
});

test("a denied call's input is left out unless it is asked for", () => {
  const t = transcript();
  const rows = [t.call(toolUse('c1', 'Bash', { command: 'login ana' })), t.denial('c1')];
  const markdown = (hideConversation) => reportMarkdown(reportOf(rows, { hideConversation })).join('\n');
  expect(markdown(true)).toContain('was denied Bash:');
  expect(markdown(true)).not.toContain('login');
  expect(markdown(false)).toContain('was denied Bash(login ana):');
});

test('the split of the bill is a table', () => {
  const t = transcript();
  const lines = reportMarkdown(reportOf([t.consult({ tokens: [0, 0] }), t.costState(0.5)]));
  expect(lines).toEqual(expect.arrayContaining(['| Role | Cost | Share |', '| advisor | $0.15 | 30% |']));
});

test("a turn's cost is marked where the run's is a floor", () => {
  const t = transcript();
  const rows = [t.prompt(), t.reply(), t.prompt(), t.reply({ model: 'house-model-1' })];
  const turns = reportMarkdown(reportOf(rows)).filter((line) => line.includes('| 0 calls |'));
  expect(turns.map((line) => line.split(' | ')[1])).toEqual(['≥$0.00', expect.stringMatching(/^≥\$0\.0[45]$/)]);
});
