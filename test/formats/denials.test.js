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
    ['unknown', 'No.', { permissionDecision: { decision: 'reject' } }],
  ])('the fields tell of %s', (cause, text, fields) => {
    expect(denialsOnDisk(text, fields)).toMatchObject([{ agentId: null, tool: 'Bash', input: 'make', cause }]);
  });

  test.each([
    ['no-rule', 'This command requires approval'],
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
    ["an allowed command that prints a denial's words", DENIED, { permissionDecision: { decision: 'accept' } }],
    ['output that quotes a denial', DENIED, { isError: false }],
  ])('%s is no denial', (_, text, fields) => {
    expect(denialsOnDisk(text, fields)).toEqual([]);
  });
});

describe('in a log', () => {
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
