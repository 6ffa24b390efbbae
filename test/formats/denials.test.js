import { describe, expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { log, toolUse, transcript } from '../support/records.js';

const ASKED = 'Claude requested permissions to use Bash, but you have not granted it yet.';
const DENIED = 'Permission to use Bash with command make has been denied';
const REFUSED = "The user doesn't want to proceed with this tool use.";
const call = toolUse('c1', 'Bash', { command: 'make' });
const rejected = (toolDenialKind, decision) => ({
  toolDenialKind,
  permissionDecision: { decision: 'reject', source: 'config', ...decision },
});

function denialsOnDisk(text, fields) {
  const t = transcript();
  return jsonOf([t.prompt(), t.call(call), t.denial('c1', text, fields)]).denials;
}

describe('on disk', () => {
  test.each([
    ['no-rule', ASKED, rejected('user-rejected')],
    ['ask-rule', ASKED, rejected('user-rejected', { ruleSource: 'projectSettings' })],
    ['deny-rule', DENIED, rejected('permission-rule', { ruleSource: 'projectSettings' })],
    ['mode', `${DENIED} because of dontAsk`, rejected('permission-rule', { reasonType: 'mode' })],
    ['hook', 'Not on Fridays', rejected('permission-rule', { source: 'hook' })],
    ['person', REFUSED, { toolDenialKind: 'user-rejected', toolDenialByPerson: true }],
    ['deny-rule', 'No.', rejected(undefined, { source: 'user_reject', reasonType: 'rule' })],
    [
      'deny-rule',
      "Agent type 'Plan' has been denied by permission rule",
      { permissionDecision: { decision: 'accept' } },
    ],
    ['person', 'Not today', rejected('permission-rule', { source: 'user_reject', ruleSource: 'projectSettings' })],
    ['unknown', 'No.', { permissionDecision: { decision: 'reject' } }],
  ])('the fields tell of %s', (cause, text, fields) => {
    expect(denialsOnDisk(text, fields)).toMatchObject([{ agentId: null, tool: 'Bash', input: 'make', cause }]);
  });

  test.each([
    ['no-rule', 'This command requires approval'],
    ['no-rule', 'Command contains $() command substitution'],
    ['no-rule', 'Contains command_substitution'],
    ['no-rule', 'Contains shell syntax (;) that cannot be statically analyzed'],
    ['no-rule', 'This command changes directory before running git, which can execute untrusted hooks'],
    ['no-rule', "'eval' evaluates arguments as shell code"],
    ['deny-rule', DENIED],
    ['mode', `${DENIED} because of dontAsk`],
    ['hook', 'PreToolUse:Bash hook error'],
    ['classifier', 'Permission for this action was denied by the Claude Code auto mode classifier'],
    ['person', REFUSED],
  ])("an older client's text alone tells of %s", (cause, text) => {
    expect(denialsOnDisk(text)).toMatchObject([{ cause }]);
  });

  test.each([
    ['a command that failed', 'Exit code 1\nPermission denied', {}],
    ['an interruption', '[Request interrupted by user for tool use]', {}],
    ['Esc after the call began', REFUSED, { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' }],
    ["an allowed command that prints a denial's words", DENIED, { permissionDecision: { decision: 'accept' } }],
    ['output that quotes a denial', DENIED, { isError: false }],
  ])('%s is no denial', (_, text, fields) => {
    expect(denialsOnDisk(text, fields)).toEqual([]);
  });

  test.each([
    ['is skipped', '[Tool call skipped: your task was stopped before this call ran.]'],
    [
      'is killed at shutdown',
      'Exit code 137\n\nThis command was cut off: it was killed while Claude Code was shutting down.',
    ],
    ['began, and has the words of a refusal', REFUSED],
  ])('a call that %s is neither denied nor failed', (_, text) => {
    const t = transcript();
    const records = [t.prompt(), t.call(call), t.row('call-started', { toolUseId: 'c1' }), t.denial('c1', text)];
    expect(jsonOf(records)).toMatchObject({ denials: [], work: { failedCalls: 0 } });
  });

  test.each([
    [
      `${REFUSED} To tell you how to proceed, the user said:\nUse just\n\nNote: The user's next message may`,
      {},
      'Use just',
    ],
    ['Permission for this tool use was denied. The tool use was rejected. The user said:\nUse just', {}, 'Use just'],
    ['Use just', rejected('permission-rule', { source: 'user_reject' }), 'Use just'],
    [`${REFUSED} STOP what you are doing.`, {}, null],
  ])('what the person typed is read from %j', (text, fields, feedback) => {
    expect(denialsOnDisk(text, fields)).toMatchObject([{ cause: 'person', feedback }]);
  });
});

describe('in a log', () => {
  test('a hook that denies and interrupts is not the person', () => {
    const job = log();
    const notice = job.system('permission_denied', {
      tool_name: 'Bash',
      tool_use_id: 'c1',
      decision_reason_type: 'hook',
    });
    const refused = job.denial('c1', REFUSED, {
      tool_result_meta: [{ id: 'c1', non_execution_kind: 'user-rejected' }],
    });
    expect(jsonOf([job.init(), job.call(call), notice, refused]).denials).toMatchObject([{ cause: 'hook' }]);
  });

  test('the three tellings of one denial count once, with the most exact cause', () => {
    const job = log();
    const named = { tool_name: 'Bash', tool_use_id: 'c1' };
    const { denials, session } = jsonOf([
      job.init(),
      job.call(call),
      job.system('permission_denied', { ...named, decision_reason_type: 'rule', message: ASKED }),
      job.denial('c1', ASKED),
      job.result({ permission_denials: [{ ...named, tool_input: call.input }] }),
    ]);
    expect(denials).toMatchObject([{ tool: 'Bash', input: 'make', cause: 'ask-rule' }]);
    expect(session.outcome).toBe('success');
  });

  test('a bare result gives no cause, and calls Agent by its old name', () => {
    const permission_denials = [{ tool_name: 'Task', tool_use_id: 'c1', tool_input: { description: 'Plan' } }];
    expect(jsonOf([log().result({ permission_denials })]).denials).toMatchObject([
      { tool: 'Agent', input: 'Plan', cause: 'unknown' },
    ]);
  });
});
