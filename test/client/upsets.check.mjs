// The client writes the same event in several ways. Each must give one answer, from the log and from the transcript.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { agent, stream } from '../../rig/scenarios/shop.mjs';
import { onStage } from './support/stage.mjs';

const PROMPT = 'Tidy up';
const hook = (command) => [{ hooks: [{ type: 'command', command }] }];
const answering = (output) => hook(`echo '${JSON.stringify(output)}'`);
const answers = (count) => Array.from({ length: count }, () => ({ say: 'Done.' }));
const LIST = { use: [['Bash', { command: 'ls' }]] };

/** Runs one job, and gives what `command` says of its transcript and of its log alone. */
function readBothWays({ settings = {}, steps, prompt = PROMPT, files, flags = [] }, ...command) {
  const scenario = {
    trusted: true,
    pace: 0,
    files: { '.claude/settings.json': settings, ...files },
    actors: { main: { prompt: PROMPT, steps } },
  };
  return onStage(scenario, async (rig) => {
    await rig.headless(['-p', prompt, '--permission-mode', 'manual', ...flags, ...stream]);
    const log = `${rig.out}/job.jsonl`;
    const { session } = await rig.crewtopJson('report', log);
    const fromTranscript = await rig.crewtopJson(...command, session.id);
    fs.rmSync(`${rig.home}/.claude/projects`, { recursive: true });
    return [fromTranscript, await rig.crewtopJson(...command, log)];
  });
}

const twice = (expected) => [expected, expected];

test.each([
  ['blocks', hook('echo Not yet >&2; exit 2')],
  ['adds context', answering({ hookSpecificOutput: { hookEventName: 'Stop', additionalContext: 'Not yet' } })],
])('a Stop hook that always %s is a loop', async (_, Stop) => {
  const verdicts = await readBothWays({ settings: { hooks: { Stop } }, steps: answers(10) }, 'guard', '--no-loops');
  expect(verdicts).toMatchObject(twice({ verdict: 'broken' }));
});

test.each([
  ['UserPromptSubmit', { continue: false }, 'broken'],
  ['PreToolUse', { continue: false }, 'broken'],
  ['PreToolUse', { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'defer' } }, 'broken'],
  ['Stop', { continue: false }, 'holds'],
])('after a %s hook answers %j, --succeeded %s', async (event, output, verdict) => {
  const job = { settings: { hooks: { [event]: answering(output) } }, steps: [LIST, ...answers(1)] };
  expect(await readBothWays(job, 'guard', '--succeeded')).toMatchObject(twice({ verdict }));
});

test('a deny rule is the cause, whichever tool it stops', async () => {
  const deny = ['Read(README.md)', 'Edit(notes.txt)', 'WebFetch(domain:localhost)', 'Agent(Explore)'];
  const use = [
    ['Read', { file_path: 'README.md' }],
    ['Write', { file_path: 'notes.txt', content: 'x' }],
    ['WebFetch', { url: 'https://localhost/', prompt: 'Summarise.' }],
    ['Agent', { subagent_type: 'Explore', description: 'Look', prompt: 'Look around' }],
  ];
  const reports = await readBothWays(
    { settings: { permissions: { deny } }, steps: [{ use }, ...answers(1)] },
    'report',
  );
  expect(reports).toMatchObject(twice({ denials: deny.map(() => ({ cause: 'deny-rule' })), work: { failedCalls: 0 } }));
});

test('structured output ends a job well', async () => {
  const job = { flags: ['--json-schema', '{"type":"object"}'], steps: [{ use: [['StructuredOutput', { rate: 1 }]] }] };
  expect(await readBothWays(job, 'report')).toMatchObject(twice({ session: { status: 'ended', outcome: 'success' } }));
});

test('a forked skill that was typed is one turn, and its subagent completes', async () => {
  const files = {
    '.claude/skills/tidy/SKILL.md': agent({ name: 'tidy', description: 'Tidy.', context: 'fork' }, PROMPT),
  };
  expect(await readBothWays({ files, prompt: '/tidy', steps: [LIST, ...answers(1)] }, 'report')).toMatchObject(
    twice({ session: { outcome: 'success' }, work: { turns: 1 }, subagents: [{ status: 'completed' }] }),
  );
});
