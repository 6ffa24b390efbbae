// A default reply costs $0.045, and so does a default result.
import { describe, expect, test } from 'vitest';
import { lastingBreaches } from '../../src/analysis/guard/breaches.ts';
import { jobOf } from '../../src/analysis/guard/job.ts';
import { judge, judgeJob } from '../../src/analysis/guard/judge.ts';
import { reportOf, withSubagent } from '../support/pipeline.js';
import { HAIKU, jsonl, launch, log, OPUS, OTHER_SESSION, SONNET, toolUse, transcript } from '../support/records.js';

const RULES = {
  model: { model: ['sonnet'] },
  'no-subagent-model': { noSubagentModel: ['opus'] },
  'max-cost': { maxCost: 1 },
  'max-consultations': { maxConsultations: 0 },
  'no-denials': { noDenials: true },
  succeeded: { succeeded: true },
};
const ALL = Object.assign({}, ...Object.values(RULES));

const verdicts = (report, rules = ALL) =>
  Object.fromEntries(judge(report, rules).rulings.map(({ rule, verdict }) => [rule, verdict]));
const every = (verdict, except) => ({
  ...Object.fromEntries(Object.keys(RULES).map((rule) => [rule, verdict])),
  ...except,
});
const ofTranscript = (build, options) => reportOf(build(transcript()), options);
const ofLog = (build) => reportOf(build(log()));
const ruling = (report, rules) => judge(report, rules).rulings[0];

describe('every rule', () => {
  test('holds on a clean finished log or transcript', () => {
    expect(verdicts(ofLog((job) => [job.init(), job.reply(), job.result()]))).toEqual(every('holds'));
    expect(verdicts(ofTranscript((t) => [t.prompt(), t.reply(), t.costState(0.05)]))).toEqual(every('holds'));
  });

  test('is unknown on empty input, an unfinished run, or a session that is still open', () => {
    const idle = { presence: { kind: 'live', status: 'idle' } };
    expect(verdicts(reportOf(''))).toEqual(every('unknown'));
    expect(verdicts(ofLog((job) => [job.init(), job.reply()]))).toEqual(every('unknown'));
    expect(verdicts(ofTranscript((t) => [t.prompt(), t.reply()], idle))).toEqual(every('unknown'));
  });

  test('but one can be broken by an unfinished run', () => {
    const t = transcript();
    const { main, agents } = withSubagent(t, launch('c1', 'architect'), { model: OPUS });
    const rest = [t.consult({ model: OPUS }), t.call(toolUse('c2', 'Bash')), t.denial('c2')];
    const report = reportOf([...main, ...rest], { agents });
    expect(verdicts(report, { ...ALL, maxCost: 0.1 })).toEqual(every('broken', { succeeded: 'unknown' }));
  });

  test('that a bare result cannot show is unknown', () => {
    expect(verdicts(ofLog((job) => [job.result()]))).toEqual(
      every('holds', { 'no-subagent-model': 'unknown', 'max-consultations': 'unknown' }),
    );
    expect(verdicts(ofLog((job) => [job.result({ permission_denials: undefined })]))['no-denials']).toBe('unknown');
  });

  test('that a torn line could hide a breach of is unknown', () => {
    const job = log();
    const report = reportOf(`${jsonl([job.init(), job.reply(), job.reply()]).slice(0, -9)}\n${jsonl([job.result()])}`);
    expect(verdicts(report)).toEqual(
      every('unknown', { 'max-cost': 'holds', 'no-denials': 'holds', succeeded: 'holds' }),
    );
  });

  test("that needs a subagent's missing file is unknown", () => {
    const { main } = withSubagent(transcript(), launch('c1', 'mapa'));
    expect(verdicts(reportOf(main))).toEqual(every('unknown', { model: 'holds', succeeded: 'holds' }));
  });
});

test('one broken rule beats an unknown one, which beats the rest', () => {
  const bare = ofLog((job) => [job.result()]);
  const verdict = (rules) => judge(bare, { succeeded: true, ...rules }).verdict;
  expect([verdict({}), verdict({ maxConsultations: 0 }), verdict({ maxConsultations: 0, maxCost: 0 })]).toEqual([
    'holds',
    'unknown',
    'broken',
  ]);
});

describe('--model', () => {
  test('sets a title aside, and says so', () => {
    const report = ofTranscript((t) => [t.reply({ model: OPUS }), t.reply({ model: HAIKU, tokens: [90, 9000] })]);
    expect(ruling(report, { model: ['opus'] })).toMatchObject({ verdict: 'holds' });
    expect(ruling(report, { model: ['opus'] }).evidence).toContain('1 housekeeping');
  });

  test('is broken by one earlier reply, and takes a list', () => {
    const report = ofTranscript((t) => [t.reply({ model: OPUS }), t.reply({ id: 'stray' }), t.reply({ model: OPUS })]);
    expect(ruling(report, { model: ['opus'] })).toMatchObject({
      verdict: 'broken',
      evidence: expect.stringMatching(/1 of 3.*stray$/),
    });
    expect(ruling(report, { model: ['opus', SONNET] }).verdict).toBe('holds');
  });

  test('names a cause only where the input records one for that reply', () => {
    const fellBack = (t) => t.system('model_fallback', { originalModel: OPUS, fallbackModel: SONNET });
    const evidence = (build) => ruling(ofTranscript(build), { model: ['opus'] }).evidence;
    const opus = (t) => t.reply({ model: OPUS });
    expect(evidence((t) => [fellBack(t), t.reply()])).toMatch(/cause: fallback/);
    expect(evidence((t) => [opus(t), t.command('model'), t.reply()])).toMatch(/cause: \/model/);
    expect(evidence((t) => [t.reply(), opus(t), fellBack(t), t.reply()])).not.toMatch(/cause/);
  });

  test('does not take the model asked for as the one that worked', () => {
    const report = ofLog((job) => [job.init(OPUS), job.apiError('API Error: 401'), job.result({ is_error: true })]);
    expect(ruling(report, { model: ['opus'] }).verdict).toBe('unknown');
  });
});

describe('the two exceptions', () => {
  test.each([
    ['by usage only', ofLog((job) => [job.result()]), RULES.model],
    ['housekeeping uncounted', ofTranscript((t) => [t.reply()]), RULES['max-cost']],
  ])('a rule that holds %s says so, and is unknown under --strict', (words, report, rules) => {
    expect(ruling(report, rules)).toMatchObject({ verdict: 'holds', evidence: expect.stringContaining(words) });
    expect(ruling(report, { ...rules, strict: true }).verdict).toBe('unknown');
  });
});

describe('limits', () => {
  test('may be reached, but not passed', () => {
    const report = ofTranscript((t) => [t.consult(), t.consult(), t.costState(0.4)]);
    const within = (maxCost, maxConsultations) => Object.values(verdicts(report, { maxCost, maxConsultations }));
    expect([within(0.4, 2), within(0.399, 1)]).toEqual([
      ['holds', 'holds'],
      ['broken', 'broken'],
    ]);
  });

  test('a floor can break the one on cost, and cannot pass it', () => {
    const report = ofTranscript((t) => [t.reply(), t.reply({ model: 'acme-large' })]);
    expect([0.04, 100].map((maxCost) => ruling(report, { maxCost }).verdict)).toEqual(['broken', 'unknown']);
  });
});

test("--no-denials names the tool and the cause, and never the call's input", () => {
  const report = ofTranscript((t) => [t.call(toolUse('c1', 'Bash', { command: 'login hunter2' })), t.denial('c1')]);
  expect(ruling(report, RULES['no-denials']).evidence).toMatch(/Bash.*no-rule/);
  expect(ruling(report, RULES['no-denials']).evidence).not.toContain('hunter2');
});

test("--succeeded is broken in the client's words", () => {
  const report = ofLog((job) => [job.result({ is_error: true, result: 'API Error: 401' })]);
  expect(ruling(report, RULES.succeeded)).toMatchObject({
    verdict: 'broken',
    evidence: expect.stringContaining('401'),
  });
});

describe('a job', () => {
  const bash = (id, command) => toolUse(id, 'Bash', { command });
  const ran = (t, id, command, output = 'ok') => [t.call(bash(id, command)), t.answer(id, output)];
  const edited = (t, id) => [t.call(toolUse(id, 'Edit', { file_path: '/home/dev/shop/vat.py' })), t.answer(id)];
  const session = (steps, options) => {
    const t = transcript(options);
    return reportOf([t.prompt(), ...steps(t), t.reply(), t.costState(0.2)]);
  };

  test.each([
    ['nothing was edited', () => [], 'holds'],
    ['an edit has no check', (t) => edited(t, 'e1'), 'broken'],
    ['a check follows the edit', (t) => [...edited(t, 'e1'), ...ran(t, 'c1', 'pytest')], 'holds'],
    ['an edit follows the check', (t) => [...ran(t, 'c1', 'pytest'), ...edited(t, 'e1')], 'broken'],
    ['a pipe hides a failure', (t) => ran(t, 'c1', 'pytest | tail -1', '=== 1 failed, 2 passed in 0.1s ==='), 'broken'],
    ['a pipe hides the result', (t) => ran(t, 'c1', 'pytest | wc -l', '12'), 'unknown'],
  ])('under --checks-pass, where %s', (_, steps, verdict) => {
    expect(ruling(session(steps), { checksPass: true }).verdict).toBe(verdict);
    expect(lastingBreaches(jobOf([session(steps)]), { checksPass: true })).toEqual([]);
  });

  test("that starts an agent from its shell keeps only the rules on its own model and end, until the agent's records are found", () => {
    const caller = session((t) => ran(t, 'c1', 'timeout 60 claude -p "Audit" | tail'));
    const [{ at }] = caller.trust.startedAgents;
    const withStarted = (start) => {
      const started = session(() => [], { sessionId: OTHER_SESSION, start });
      const job = jobOf([caller], { startedSessions: [started], missing: { clients: 0, startedAgents: 0 } });
      return judgeJob(job, ALL).verdict;
    };
    expect(verdicts(caller)).toEqual(every('unknown', { model: 'holds', succeeded: 'holds' }));
    expect([withStarted(at + 500), withStarted(at + 60_000)]).toEqual(['holds', 'unknown']);
  });

  test("is not stopped for a started agent's reply that may still be housekeeping", () => {
    const t = transcript({ sessionId: OTHER_SESSION });
    const breachesAfter = (reply) => {
      const startedSessions = [reportOf([t.prompt(), reply], { presence: { kind: 'live', status: 'working' } })];
      const job = jobOf([session(() => [])], { startedSessions, missing: { clients: 0, startedAgents: 0 } });
      return lastingBreaches(job, { noSubagentModel: ['haiku'] });
    };
    expect(breachesAfter(t.reply({ model: HAIKU, tokens: [400, 20] }))).toEqual([]);
    expect(breachesAfter(t.call(bash('c1', 'ls'), { model: HAIKU }))).toHaveLength(1);
  });

  test('that was stopped passes no cap, nor the rule that it was stopped for', () => {
    const stop = { type: 'crewtop', subtype: 'stopped', rule: 'no-denials', evidence: '1 call denied' };
    expect(verdicts(ofLog((job) => [job.init(), job.reply(), job.result(), stop]))).toEqual(
      every('holds', { 'max-cost': 'unknown', 'no-denials': 'unknown', succeeded: 'broken' }),
    );
    expect(verdicts(reportOf([stop]))).toEqual(every('unknown', { succeeded: 'broken' }));
  });
});
