// Trouble in the work itself: loops, hooks, MCP servers and prompts that a rule would spare.
import { counted } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { addRulesFix, rulesThatAllow } from '../../client/rules/proposed-rules.ts';
import { ofType } from '../session/marks.ts';
import { hookFailuresIn } from '../work/hooks.ts';
import { nameOf, type RunCheck } from './finding.ts';

const OFTEN = 3;
/** These ask the person something, and no rule answers for them. */
const QUESTIONS = new Set(['AskUserQuestion', 'ExitPlanMode']);

export const agentLooping: RunCheck = ({ run, show }) =>
  [
    ...groupBy(
      run.loops.filter(({ stands }) => stands),
      ({ agentId }) => agentId,
    ),
  ].flatMap(([agentId, loops]) => {
    const loop = loops.toSorted((a, b) => a.at - b.at).at(-1);
    if (!loop) return [];
    const who = nameOf(run.subagents.find(({ id }) => id === agentId));
    return {
      subject: `${agentId}:${loop.at}`,
      message: `${who} is looping: ${loop.tool} ${show(loop.input)} failed ${loop.times} times, with no edit between.`,
      evidence: `The same call failed ${loop.times} times${loop.error ? `, last with: ${show(loop.error)}` : '.'}`,
      fix: 'Press Esc in the client, and say what is wrong or what to try instead. crewtop run --no-loops stops a job that does this.',
      agentId,
      at: loop.at,
    };
  });

export const hookFailed: RunCheck = ({ run, show }) => {
  const failures = hookFailuresIn(run.marks).filter(({ isBlocking }) => !isBlocking);
  return [...groupBy(failures, ({ command, hook }) => command ?? hook)].flatMap(([subject, same]) => {
    const last = same.at(-1);
    if (!last) return [];
    const { hook, command, text, exitCode, at } = last;
    const times = same.length > 1 ? ` ${same.length} times` : '';
    return {
      subject,
      message: `The ${hook} hook failed${times}${text ? `: ${show(text)}` : '.'}`,
      evidence: `${command ? show(command) : 'It'} ended with ${exitCode ? `exit code ${exitCode}` : 'an error'}, which blocks nothing and does not reach the model.`,
      fix: 'Find it with /hooks and run its command by hand. If the model should act on the failure, make it exit with 2.',
      at,
    };
  });
};

export const mcpServerFailed: RunCheck = ({ run, show }) => {
  const failing = new Map<string, { text?: string; at: number }>();
  for (const { failed, pending, at } of ofType(run.marks, 'mcp-servers')) {
    const named = new Set([...failed.map(({ server }) => server), ...pending]);
    for (const server of failing.keys()) if (!named.has(server)) failing.delete(server);
    for (const { server, text } of failed) failing.set(server, { text: text || failing.get(server)?.text, at });
  }
  const hasAnswered = (server: string, since: number) =>
    run.work.tools.some(
      ({ tool, lastSuccessAt }) => tool.startsWith(`mcp__${server.replace(/[^\w-]/g, '_')}__`) && lastSuccessAt > since,
    );
  return [...failing]
    .filter(([server, { at }]) => !hasAnswered(server, at))
    .map(([server, { text, at }]) => ({
      subject: server,
      message: `The MCP server ${server} failed to connect, so its tools are missing.`,
      evidence: text ? `The client recorded: ${show(text)}` : 'The client lists it as failed.',
      fix: 'Open /mcp to see the cause and reconnect, or run claude mcp list.',
      at,
    }));
};

export const approvedOften: RunCheck = ({ run, workspace, show }) =>
  run.work.approvals
    .filter(({ tool, times }) => times >= OFTEN && !QUESTIONS.has(tool))
    .map(({ tool, input, times, at }) => {
      const rules = rulesThatAllow(tool, input);
      return {
        subject: `${tool} ${input}`,
        message: `You approved ${tool} ${show(input)} ${times} times.`,
        evidence: `${counted(times, 'permission prompt')} for the same call, each allowed once.`,
        fix: rules
          ? addRulesFix(rules, show, workspace)
          : 'No rule is sure to allow exactly this call. Put it in a script, and allow that.',
        at,
      };
    });
