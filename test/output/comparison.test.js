// `crewtop compare`. A default reply costs $0.045, and so does a default result.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { comparedRun, compareRuns } from '../../src/analysis/report/comparison.ts';
import { widthOf } from '../../src/basics/width.ts';
import { comparisonMarkdown, comparisonText } from '../../src/outputs/comparison.ts';
import { reportOf } from '../support/pipeline.js';
import { bill, log, OPUS, SONNET, toolUse, transcript } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';

function session(model, more = () => []) {
  const t = transcript();
  return [t.prompt(), ...more(t), t.reply({ model })];
}
const failing = (t) => [
  t.call(toolUse('t1', 'Bash', { command: 'make' })),
  t.answer('t1', 'Exit code 2', { isError: true }),
];

const runsOf = (...inputs) => inputs.map((records, index) => comparedRun(`run-${index}.jsonl`, reportOf(records)));
const measuresOf = (...inputs) => Object.fromEntries(compareRuns(runsOf(...inputs)).map((one) => [one.label, one]));
const textsOf = ({ cells }) => cells.map(({ text }) => text);

describe('the measures', () => {
  test('say where runs differ, and by how much from the first', () => {
    const measures = measuresOf(session(SONNET), session(OPUS), session(SONNET, failing));
    expect(measures.outcome.differs).toBe(false);
    expect(textsOf(measures['main model'])).toEqual(['sonnet-4-6', 'opus-4-6', 'sonnet-4-6']);
    expect(measures.cost.cells.map(({ change }) => change)).toEqual([undefined, '+67%', '×2.0']);
    expect(textsOf(measures['failed calls'])).toEqual(['0', '0', '1']);
  });

  test('give no change from a floor, and no zero for what the input cannot show', () => {
    const job = log();
    const cut = [job.init(), job.reply({ stop: null, tokens: [100_000, 1] })];
    const bare = [
      job.result({ total_cost_usd: 1, modelUsage: { [SONNET]: bill(0.045, 10_000, 1000), [OPUS]: bill(0.955) } }),
    ];
    const measures = measuresOf(session(SONNET), cut, bare);
    expect(measures.cost.cells[1]).toEqual({ text: '≥$0.30', change: undefined });
    for (const label of ['calls', 'consultations', 'subagent models', 'lines changed', 'time'])
      expect(textsOf(measures[label])[2], label).toBe('?');
    expect(textsOf(measures['advisor cost'])[2]).toBe('≥$0.00');
  });

  test("leave out the cost of a resumed session's earlier runs", () => {
    const job = log();
    const result = job.result({
      total_cost_usd: 5.045,
      modelUsage: { [SONNET]: bill(5.045, 1e6, 1e5) },
      model_usage_since_last_result: { [SONNET]: bill(0.045, 10_000, 1000) },
    });
    const runs = runsOf([job.init(), job.reply(), result]);
    expect(comparisonText(runs, [], 200).join('\n')).toMatch(
      / cost +\$0\.0[45]\n.*other cost +\$0\.00\n.*earlier runs/s,
    );
  });
});

describe('the forms', () => {
  const many = runsOf(...[SONNET, OPUS, SONNET, OPUS].map((model) => session(model)), session(SONNET, failing));

  test('a few runs get a column each, with a mark on the rows that differ', () => {
    const text = comparisonText(many.slice(0, 2), [], 80).join('\n');
    expect(text).toMatch(/^ {2}outcome +success +success$/m);
    expect(text).toMatch(/^\* main model +sonnet-4-6 +opus-4-6$/m);
  });

  test('many get a row each, and what is the same in all is said once', () => {
    for (const lines of [comparisonText(many, [], Infinity), comparisonMarkdown(many, [])]) {
      expect(lines.filter((line) => /run-\d.*success.*≈\$0\.0/.test(line))).toHaveLength(5);
      expect(lines.join(' ')).toMatch(/The same in all: .*denials 0/);
    }
  });

  test.each([40, 60, 80, 120])('text fits %i columns, and keeps the cost', (width) => {
    const named = many.map((run) => ({ ...run, name: `日本語/${'long/'.repeat(30)}${run.name}` }));
    for (const runs of [named.slice(0, 1), named.slice(0, 2), named]) {
      const lines = comparisonText(runs, [], width);
      expect(lines.filter((line) => widthOf(line) > width)).toEqual([]);
      expect(lines.join('\n')).toContain('≈$0.04');
    }
  });

  test('a model or a name cannot become markup', () => {
    const [run] = runsOf(session('<b>@all</b>'));
    const page = comparisonMarkdown([{ ...run, name: '[a](b)|' }], []).join('\n');
    expect(page.replace(/`[^`]*`/g, '')).not.toMatch(/<b>|@all|\[a\]/);
  });
});

describe('the command', () => {
  test('--json has the report of each target, in the order given', async () => {
    const home = scratch().writeAll({ 'b.jsonl': session(OPUS), 'a.jsonl': session(SONNET) });
    const { runs } = await home.json(['compare', 'b.jsonl', 'a.jsonl']);
    expect(runs.map(({ target }) => target)).toEqual(['b.jsonl', 'a.jsonl']);
    expect(runs[1]).toEqual({ target: 'a.jsonl', ...(await home.json(['report', 'a.jsonl'])) });
  });

  test.each([[[]], [['--markdown']]])('--what-if %j gives the figure and its caveat', async (form) => {
    const home = scratch().writeAll({ 'a.jsonl': session(OPUS) });
    const { stdout } = await home.run(['compare', 'a.jsonl', '--what-if', 'main=claude-haiku-4-5', ...form]);
    expect(stdout).toMatch(/what-if cost[ |]+≈\$0\.0[12].*Another\smodel\swould/s);
  });

  test.each([[[]], [['--markdown']], [['--json']]])('--redact %j hides paths and texts', async (form) => {
    const home = layCase('vat');
    const { stdout } = await home.run(['compare', `${home.root}/job.jsonl`, '.', '--redact', ...form]);
    expect(stdout).toContain('target 2');
    expect(stdout).not.toMatch(/job\.jsonl|shop|vat\.py|unittest/);
  });

  test.each([
    ['file', ''],
    ['archive', gzipSync('')],
  ])('an empty %s is a run of which nothing is known', async (_, empty) => {
    const home = scratch().writeAll({ 'a.jsonl': session(OPUS), empty });
    const { runs } = await home.json(['compare', 'a.jsonl', 'empty']);
    expect(runs[1]).toMatchObject({ session: { outcome: null }, main: { model: null }, cost: { basis: 'floor' } });
  });

  test('an unreadable target is exit 2', async () => {
    const home = scratch().writeAll({ 'a.jsonl': session(OPUS) });
    expect(await home.run(['compare', 'a.jsonl', 'b.jsonl'])).toMatchObject({ status: 2, stdout: '' });
  });
});
