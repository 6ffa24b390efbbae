// One recorded log, as people and CI systems save it.
import fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { jsonl, log, transcript } from '../support/records.js';
import { CASES } from '../support/scratch.js';

const text = fs.readFileSync(join(CASES, 'opus-routes/job.jsonl'), 'utf8');
const lines = text.trimEnd().split('\n');
const records = lines.map((line) => JSON.parse(line));
const indented = records.map((record) => `${JSON.stringify(record, null, 2)}\n`).join('');
const prefixed = (source, prefix) => source.replace(/^(?=.)/gm, prefix);
const numbered = (source, prefixOf) =>
  source
    .split('\n')
    .map((line, index) => prefixOf(index) + line)
    .join('\n');
const DUMPS = [
  '[log_1] sending request {\n  method: "post",\n  body: {\n    messages: [\n      [Object ...]\n    ],\n  },\n}',
  '[log_1] response {\n  status: 200,\n  headers: {\n    "content-type": "text/plain",\n    "x-id": "1",\n  },\n}',
  "{ type: 'message', usage: { input_tokens: 1 } }",
  "{'type': 'ping', 'ok': True}",
  'headers { "content-type": "text/plain", accept: "*" }',
  '[DEBUG] body: {"model":"claude-opus-5-5","messages":[{"role":"assistant","content":[{"type":"text","text":"Th…',
  '[DEBUG] body {"model":"x","messages":[',
  '{\n  "a": [Object],\n}',
  'function retry() {',
];
const STRAY = ['', 'npm warn deprecated {left-pad}', '+ claude -p "fix {it}"', '[12:00:01] retrying', '}', '{'];

const FORMS = {
  'a byte-order mark': `\ufeff${text}`,
  CRLF: text.replaceAll('\n', '\r\n'),
  'a mark, CRLF and no last line feed': `\ufeff${lines.join('\r\n')}`,
  'blank lines': text.replaceAll('\n', '\n\n  \n'),
  'stray lines': lines.map((line, index) => `${STRAY[index % STRAY.length]}\n${line}\n`).join(''),
  'an array on one line': JSON.stringify(records),
  'an array with a record to a line': `[\n${lines.join(',\n')}\n]\n`,
  'an indented array': JSON.stringify(records, null, 2),
  'an array indented with tabs, with CRLF': JSON.stringify(records, null, '\t').replaceAll('\n', '\r\n'),
  'indented objects': indented,
  'indented objects with stderr among their lines': indented.replaceAll('\n  "type"', '\nWarning: slow\n  "type"'),
  'records run together': lines.join(''),
  'CI timestamps': prefixed(text, '2026-12-01T10:00:00.1234567Z '),
  'CI timestamps on indented objects': prefixed(indented, 'build\tRun claude\t2026-12-01T10:00:00.1234567Z '),
  "a container's name": prefixed(text, 'agent-1  | '),
  'a time and a level, each in brackets, on indented objects': prefixed(indented, '[2026-12-01T10:00:00Z] [INFO] '),
  'line numbers that grow wider, on indented objects': numbered(indented, (number) => `${number}: `),
  "a build's step and seconds, on an indented array": numbered(
    JSON.stringify(records, null, 2),
    (number) => `#12 ${number / 8} `,
  ),
  'levels of several lengths, on indented objects': numbered(indented, (n) => `${['INFO', 'DEBUG'][n % 2]} app - `),
  'quotes and braces in the prefix of indented objects': prefixed(indented, '{job} "build": '),
  'a coloured prefix on indented objects': prefixed(indented, '\u001b[36magent-1  |\u001b[0m '),
  'a label on the first line of each indented object': prefixed(indented.replace(/^\{/gm, 'Got: {'), '[10:00:00] '),
  "a debugger's dumps between the records": lines
    .map((line, index) => `${DUMPS[index % DUMPS.length]}\n${line}\n`)
    .join(''),
  "a debugger's dumps between indented records": indented.replace(/^\}\n/gm, `}\n${DUMPS.join('\n')}\n`),
  "a debugger's dumps, under CI timestamps": prefixed(text.replaceAll('\n', `\n${DUMPS.join('\n')}\n`), '10:00:00 '),
  gzip: gzipSync(text),
  'gzip, a byte at a time': { chunks: [...gzipSync(text)].map((byte) => [byte]) },
  'an archive for each record, and padding': { chunks: [...lines.map((line) => gzipSync(`${line}\n`)), [0, 0, 0]] },
  'archives joined in one piece': Buffer.concat(lines.map((line) => gzipSync(`${line}\n`))),
  'a coloured prefix': prefixed(text, '\u001b[36mjob\u001b[0m '),
};

describe('a log gives the same report with', () => {
  const expected = jsonOf(text);

  test("its own total as the client's", () => {
    expect(expected.cost).toMatchObject({ totalUsd: records.at(-1).total_cost_usd, basis: 'reported' });
    expect(expected.session.damagedLines).toBe(0);
  });

  test.each(Object.keys(FORMS))('%s', (form) => {
    expect(jsonOf(FORMS[form])).toEqual(expected);
  });
});

describe('a line', () => {
  test('does not end at U+2028 or a lone CR', () => {
    const t = transcript();
    const report = jsonOf(
      jsonl([t.prompt('a\u2028b'), t.reply()]).replace('{"type":"assistant"', '{\r"type":"assistant"'),
    );
    expect(report).toMatchObject({ session: { damagedLines: 0 }, cost: { totalUsd: expect.closeTo(0.045, 9) } });
  });

  test('that is torn costs that line alone, is counted, and makes the total a floor', () => {
    const t = transcript();
    const report = jsonOf(`${jsonl([t.prompt(), t.reply()])}${jsonl([t.reply()]).slice(0, -9)}\n${jsonl([t.reply()])}`);
    expect(report.session.damagedLines).toBe(1);
    expect(report.cost).toMatchObject({ totalUsd: expect.closeTo(0.09, 9), basis: 'floor' });
  });

  test('that is torn and was no reply leaves the total as it is', () => {
    const t = transcript();
    const report = jsonOf(`${jsonl([t.prompt()]).slice(0, -9)}\n${jsonl([t.reply()])}`);
    expect([report.session.damagedLines, report.cost.basis]).toEqual([1, 'computed']);
  });

  test('that holds a cut record and then whole ones loses only the cut one, wherever it is cut', () => {
    const t = transcript();
    const [first, cut, ...whole] = [t.prompt(), t.answer('c1', 'a "{" b\\'), t.reply(), t.reply()].map((r) =>
      JSON.stringify(r),
    );
    for (let length = 2; length < cut.length; length++) {
      const { session, cost } = jsonOf(`${first}\n${cut.slice(0, length)}${whole.join('')}\n`);
      expect([length, session.damagedLines, cost.totalUsd]).toEqual([length, 1, expect.closeTo(0.09, 9)]);
    }
  });

  test('that has lost the start of its record is counted', () => {
    const t = transcript();
    const report = jsonOf(jsonl([t.prompt(), t.reply()]) + JSON.stringify({ ...t.reply(), session_id: 's' }).slice(30));
    expect(report.session.damagedLines).toBe(1);
  });

  test('that is missing from an indented record under a prefix costs that record alone', () => {
    const report = jsonOf(prefixed(indented.replace(/^\}\n/m, ''), '[10:00] [INFO] '));
    expect(report).toMatchObject({ session: { damagedLines: 1 }, cost: { totalUsd: records.at(-1).total_cost_usd } });
  });

  test("of the client's stderr is read, though it comes before the first record", () => {
    const warning =
      'Ignoring 1 permissions.allow entry from .claude/settings.json: this workspace has not been trusted.';
    const { findings } = jsonOf(`${warning}\n${jsonl([log().init()])}`);
    expect(findings).toMatchObject([{ code: 'allow-rules-untrusted' }]);
  });
});
