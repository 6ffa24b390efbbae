// Trouble in the work itself: loops, hooks and MCP servers.
import { groupBy, maxBy } from '../../basics/lists.ts';
import type { Run } from '../session/run.ts';
import { hookFailuresIn } from '../work/hooks.ts';
import type { Loop } from '../work/loops.ts';
import { nameOf, type RunCheck } from './finding.ts';

const latestOfEachThread = (loops: readonly Loop[]): Loop[] =>
  [...groupBy(loops, ({ agentId }) => agentId).values()].flatMap((own) => maxBy(own, ({ at }) => at) ?? []);

const whoLoops = ({ subagents }: Run, { agentId }: Loop) => nameOf(subagents.find(({ id }) => id === agentId));

export const agentLooping: RunCheck = ({ run, quote }) =>
  latestOfEachThread(run.loops.filter(({ kind, stands }) => kind !== 'hook' && stands)).map((loop) => {
    const { agentId, tool, input, error, times, at } = loop;
    const what = `${loop.kind === 'denied' ? 'was denied' : 'failed'} ${times} times`;
    return {
      subject: `${agentId}:${at}`,
      message: `${whoLoops(run, loop)} is looping: ${tool} ${quote(input)} ${what}, with no progress between.`,
      evidence: `The same call ${what}${error ? `, each time with: ${quote(error)}` : '.'}`,
      fix: 'Press Esc in the client, and say what is wrong or what to try instead. crewtop run --no-loops stops a job that does this.',
      agentId,
      at,
    };
  });

export const hookLooping: RunCheck = ({ run, quote }) =>
  latestOfEachThread(run.loops.filter(({ kind }) => kind === 'hook')).map((loop) => {
    const { agentId, tool, error, times, at } = loop;
    return {
      subject: `${agentId}:${at}`,
      message: `A ${tool} hook sent ${whoLoops(run, loop)} back ${times} times in a row, with no edit between.`,
      evidence: error ? `It last said: ${quote(error)}` : 'Each answer was followed by another reply, with no prompt.',
      fix: 'Find it with /hooks. Make it exit 0 while stop_hook_active is true in its input, or give it a reason that the agent can act on.',
      agentId,
      at,
    };
  });

export const hookFailed: RunCheck = ({ run, quote }) => {
  const failures = hookFailuresIn(run.marks).filter(({ isBlocking }) => !isBlocking);
  return [...groupBy(failures, ({ command, hook }) => command ?? hook)].flatMap(([subject, same]) => {
    const last = same.at(-1);
    if (!last) return [];
    const { hook, command, text, exitCode, timedOut, at } = last;
    const times = same.length > 1 ? ` ${same.length} times` : '';
    const ending = timedOut
      ? 'was cancelled at its timeout'
      : `ended with ${exitCode ? `exit code ${exitCode}` : 'an error'}`;
    return {
      subject,
      message: `The ${hook} hook ${timedOut ? 'timed out' : 'failed'}${times}${text ? `: ${quote(text)}` : '.'}`,
      evidence: `${command ? quote(command) : 'It'} ${ending}, which blocks nothing and does not reach the model.`,
      fix: timedOut
        ? 'Find it with /hooks, and make its command quicker or raise its timeout. Until then it checks nothing.'
        : 'Find it with /hooks and run its command by hand. If the model should act on the failure, make it exit with 2.',
      at,
    };
  });
};

export const mcpServerFailed: RunCheck = ({ run, show }) =>
  run.work.failedServers.map(({ server, hasDied, text, at }) => ({
    subject: server,
    message: `The MCP server ${show(server)} ${hasDied ? 'died' : 'failed to connect'}, so its tools are missing.`,
    evidence: text ? `The client recorded: ${show(text)}` : 'The client lists it as failed.',
    fix: 'Open /mcp to see the cause and reconnect, or run claude mcp list.',
    at,
  }));
