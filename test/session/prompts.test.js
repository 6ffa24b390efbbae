import { describe, expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { wholeTextIn } from '../../src/client/records/whole-text.ts';
import { jsonOf, reportOf } from '../support/pipeline.js';
import { launch, log, toolUse, transcript } from '../support/records.js';

const SKILL =
  '<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>a <b></command-args>';
const LONG = `First line\n${'and so on\n'.repeat(100)}Last line`;
const say = (text) => ({ type: 'text', text });
const local = (t, name, args = '') => [
  t.prompt(`<command-name>/${name}</command-name><command-args>${args}</command-args>`),
  t.prompt('<local-command-stdout>Fine</local-command-stdout>'),
];
const queued = (t, prompt) =>
  t.row('attachment', { attachment: { type: 'queued_command', commandMode: 'prompt', prompt } });
const promptsIn = (report) => activityOf(report).flatMap(({ kind, text }) => (kind === 'prompt' ? text : []));

test.each([
  ['a skill, before its answer', (t) => [t.prompt(SKILL), t.prompt('Ship it.', { isMeta: true })], ['/ship a <b>']],
  ['a command that is answered', (t) => [...local(t, 'plan', 'the fix'), t.reply()], ['/plan the fix']],
  ['a command that is not', (t) => [...local(t, 'context'), t.prompt('Go'), t.reply()], ['Go']],
  ['a shell command that is answered', (t) => [t.prompt('<bash-input>ls</bash-input>'), t.reply()], ['!ls']],
  ['words queued with an image', (t) => [t.prompt('Go'), queued(t, [{ type: 'image' }, say('This')])], ['Go', 'This']],
  ["words after an editor's", (t) => [t.prompt([say('<ide_opened_file>a.py</ide_opened_file>'), say('Go')])], ['Go']],
  ["a Stop hook's words", (t) => [t.prompt('Go'), t.reply(), t.prompt('Stop hook feedback:\nNo')], ['Go']],
])('the prompts of %s', (_, rowsOf, prompts) => {
  const report = reportOf(rowsOf(transcript()));
  expect([promptsIn(report), report.turns.length]).toEqual([prompts, prompts.length]);
});

describe('a subagent', () => {
  const asked = (t) => [t.prompt(), t.call(launch('go', 'scout', { prompt: 'Find it' }))];

  test('has its brief, its effort and its last answer', () => {
    const t = transcript();
    const own = t.subagent('a1');
    const main = [...asked(t), t.launched('go', 'a1')];
    const answer = (text) => own.reply({ content: [say(text)], effort: 'low' });
    const again = own.prompt('Again', { origin: { kind: 'coordinator' } });
    const musing = own.reply({ content: [say('Let me see'), toolUse('c1', 'Read')], effort: 'low' });
    const a1 = [own.prompt('Find it'), answer('Here'), again, answer('There'), musing];
    expect(jsonOf(main, { agents: { a1 } }).subagents).toMatchObject([
      { brief: 'Find it', answer: 'There', effort: 'low' },
    ]);
  });

  test("in a log has its answer from its result, without the client's notes", () => {
    const job = log();
    const result = { status: 'completed', agentId: 'a1', harnessNoteCount: 1, content: [say('NOTE'), say('Here')] };
    const records = [job.init(), ...asked(job), job.answer('go', 'ok', { tool_use_result: result })];
    expect(jsonOf(records).subagents).toMatchObject([{ brief: 'Find it', answer: 'Here', effort: null }]);
  });

  test('of a typed skill ends with its result, in a log without task records', () => {
    const job = log();
    const records = [job.init(), job.reply({ parent_tool_use_id: 'x', stop: null }), job.result({ num_turns: 0 })];
    expect(jsonOf(records).subagents).toMatchObject([{ status: 'completed' }]);
  });

  test.each(['end_turn', null])(
    'of a typed skill ends with its output, and so does the turn, after a stop of %s',
    (stop) => {
      const t = transcript();
      const own = t.subagent('a1');
      const [typed, a1] = [t.prompt('/chart north'), [own.prompt('Chart it'), own.reply({ stop })]];
      const output = t.system('local_command', { content: '<local-command-stdout>Done.</local-command-stdout>' });
      expect(jsonOf([typed, output], { agents: { a1 } })).toMatchObject({
        session: { status: 'ended', outcome: 'success' },
        subagents: [{ status: 'completed', brief: 'Chart it', answer: 'Done.' }],
      });
    },
  );
});

test.each([
  ['prompt', (t) => t.prompt(LONG), promptsIn],
  ['queued prompt', (t) => queued(t, LONG), promptsIn],
  ['reply', (t) => t.reply({ content: [say('Well'), say(LONG)] }), ({ session }) => [session.lastWords]],
  ['brief', (t) => t.call(launch('go', 'scout', { prompt: LONG })), ({ subagents }) => [subagents[0].brief.text]],
])('a long %s is cut in the middle, and can be read whole from its record', (_, recordOf, excerptsIn) => {
  const record = recordOf(transcript());
  const [excerpt] = excerptsIn(reportOf([record]));
  expect(excerpt).toMatch(/^First line .* … .* Last line$/);
  expect(wholeTextIn(record, excerpt)).toBe(LONG);
});
