import { describe, expect, test } from 'vitest';
import { plain } from '../../src/basics/plain.ts';
import { widthOf } from '../../src/basics/width.ts';
import { lineParts, plainLine, tmuxLine } from '../../src/outputs/line.ts';
import { formatLine, printable, shortModel } from '../support/mod.js';
import { reportOf } from '../support/pipeline.js';
import { HAIKU, launch, log, SONNET, toolUse, transcript } from '../support/records.js';
import { SPELLINGS } from '../support/spellings.js';

/** The main thread consults, then launches these. Each replies on Haiku, and the first consults too. */
function busy(types, { mode, total, ...options } = {}) {
  const t = transcript();
  const main = [t.prompt('Go', { permissionMode: mode }), t.consult()];
  const agents = {};
  for (const [index, type] of types.entries()) {
    main.push(t.call(launch(`c${index}`, type)), t.launched(`c${index}`, `a${index}`));
    agents[`a${index}`] = [t.subagent(`a${index}`)[index === 0 ? 'consult' : 'reply']({ model: HAIKU })];
  }
  if (total) main.push(t.costState(total));
  return reportOf(main, { agents, presence: { kind: 'live' }, ...options });
}

const lineOf = (report, width) => plainLine(lineParts(report, width));

describe('the line', () => {
  // Two Sonnet replies at $0.045, one Haiku reply at $0.015, and two consultations at $0.15.
  const report = busy(['mapa'], { mode: 'bypassPermissions', statusLine: { totalUsd: 0.41, planLimits: [] } });

  test('drops its least important parts first as it narrows', () => {
    const narrowing = new Set(Array.from({ length: 100 }, (_, less) => lineOf(report, 108 - less)));
    expect([...narrowing]).toEqual([
      'main sonnet-4-6 · advisor 2 (1 from subagents) · 1 running (mapa haiku-4-5) · $0.41 · 1 warning',
      'main sonnet-4-6 · advisor 2 (1 from subagents) · 1 running · $0.41 · 1 warning',
      'main sonnet-4-6 · advisor 2 · 1 running · $0.41 · 1 warning',
      'main sonnet-4-6 · advisor 2 · $0.41 · 1 warning',
      'main sonnet-4-6 · $0.41 · 1 warning',
      'sonnet-4-6 · $0.41 · 1 warning',
      'sonnet-4-6 · $0.41',
      'sonnet-4-6',
      'sonnet-4…',
    ]);
  });

  test('fits every width, with wide characters too', () => {
    const wide = busy(['地図係', '👩‍💻', 'usos']);
    for (let width = 1; width <= 120; width++) expect(widthOf(lineOf(wide, width))).toBeLessThanOrEqual(width);
  });

  test('marks a computed total and a floor, and leaves out what is zero', () => {
    const job = log();
    expect(lineOf(reportOf([transcript().reply({ tokens: [1, 10_000] })]))).toBe('main sonnet-4-6 · ≈$0.15');
    expect(lineOf(reportOf([job.init(), job.reply({ stop: null })]))).toBe('main sonnet-4-6 · ≥$0.04');
  });
});

describe('for tmux', () => {
  test('text cannot run a command or set a style', () => {
    const line = tmuxLine(lineParts(busy(['#(id)#[blink]#{host}'])));
    expect(line).toContain('(##(id)##[blink]##{host} haiku-4-5)');
  });

  test('warnings are yellow, and red once one is an error', () => {
    const last = (budget) =>
      tmuxLine(lineParts(busy([], { mode: 'bypassPermissions', budget })))
        .split(' · ')
        .at(-1);
    expect([last(), last(0)]).toEqual(['#[fg=yellow]1 warning#[default]', '#[fg=red]2 warnings#[default]']);
  });
});

describe('the mod, which can import none of this,', () => {
  test.each(SPELLINGS)('shortens %s alike', (id, name) => {
    expect(shortModel(id)).toBe(name);
  });

  test('cleans every character and sequence alike', () => {
    const characters = Array.from({ length: 0x2100 }, (_, code) => String.fromCharCode(code)).join('');
    const text = `${characters}\u001b[31m\u001b]0;title\u0007\u001b]8;;a\u001b\\`;
    expect(printable(text)).toBe(plain(text));
  });

  test.each([
    [[], 0.004],
    [['mapa'], 0.5],
    [['mapa', 'a\u001b[2Jb', 'usos', 'auditor'], 12.345],
  ])('draws the same line for %j at $%s', (types, total) => {
    const asked = Math.min(1, types.length);
    const summary = {
      mainModel: SONNET,
      consultations: 1 + asked,
      subagentConsultations: asked,
      running: types.map((type) => ({ type, model: HAIKU })),
    };
    expect(formatLine(summary, total)).toBe(lineOf(busy(types, { total })));
  });
});

describe('the result', () => {
  const [PASSED, FAILED] = ['=== 3 passed in 0.1s ===', '=== 1 failed, 2 passed in 0.1s ==='];

  /** An edit, then a test run with this summary, and then perhaps another edit. */
  function checked(summary, status, editsAgain) {
    const t = transcript();
    const edit = (id) => [t.call(toolUse(id, 'Edit', { file_path: '/home/dev/shop/vat.js' })), t.answer(id)];
    const records = [
      t.prompt(),
      ...edit('e1'),
      t.call(toolUse('t', 'Bash', { command: 'pytest | tail -1' })),
      t.answer('t', summary),
    ];
    if (editsAgain) records.push(...edit('e2'));
    if (status === 'idle') records.push(t.reply());
    return reportOf(records, { presence: { kind: 'live', status } });
  }

  test.each([
    [PASSED, 'idle', false, '≈$0.14 · 1 file · checks passed'],
    [FAILED, 'idle', false, '≈$0.14 · 1 warning · 1 file · checks failed'],
    [PASSED, 'working', false, '≈$0.09'],
    [FAILED, 'working', false, '≈$0.09 · checks failed'],
    [PASSED, 'working', true, '≈$0.14 · checks stale'],
  ])('of "%s" while %s (edited since: %s) is %s', (summary, status, editsAgain, words) => {
    expect(lineOf(checked(summary, status, editsAgain))).toBe(`main sonnet-4-6 · ${words}`);
  });

  test('keeps failed checks longest as the line narrows', () => {
    expect(lineOf(checked(FAILED, 'idle'), 36)).toBe('sonnet-4-6 · ≈$0.14 · checks failed');
  });
});
