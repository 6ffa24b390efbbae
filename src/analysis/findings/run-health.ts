import { counted, dollars, isoTime, percent } from '../../basics/figures.ts';
import { groupBy, maxBy, sum } from '../../basics/lists.ts';
import { exceeds } from '../../client/models/prices.ts';
import { ofType } from '../session/marks.ts';
import type { RunCheck } from './finding.ts';

const REMEDIES: [RegExp, string][] = [
  [/(?<![a-z])turns/i, 'Raise --max-turns, or split the task.'],
  [/budget/i, 'Raise --max-budget-usd, or use a cheaper model.'],
  [/too long|context (limit|window)/i, 'Run /compact or /clear, or split the task.'],
  [/429|limit/i, 'Wait for the limit to reset, then go on with claude --continue.'],
  [/529|overloaded/i, 'Try again, with --fallback-model sonnet to ride out an overload.'],
  [/401|auth|login|api key/i, 'Sign in again with /login, or check the API key.'],
];

export const runFailed: RunCheck = ({ run: { session }, show }) => {
  if (session.outcome !== 'error') return [];
  const { error = '', stoppedFor } = session;
  if (stoppedFor) {
    const fix = `Raise or drop --${stoppedFor}, or change the job so that it keeps the rule.`;
    return [
      {
        subject: error,
        message: `The job was stopped for breaking --${stoppedFor}.`,
        evidence: show(error),
        fix,
        at: session.updatedAt,
      },
    ];
  }
  return [
    {
      subject: error,
      message: error ? `The last turn failed: ${show(error)}` : 'The last turn failed.',
      evidence: error ? `The client recorded: ${show(error)}` : 'The result is marked as an error, and gives no cause.',
      fix:
        REMEDIES.find(([pattern]) => pattern.test(error))?.[1] ??
        'Remove the cause, then go on with claude --continue.',
      at: session.updatedAt,
    },
  ];
};

export const usageLimit: RunCheck = ({ run, show }) => {
  const limits = ofType(run.marks, 'limit');
  const last = limits.at(-1);
  if (!last) return [];
  const reset = isoTime(limits.findLast(({ resetsAt }) => resetsAt)?.resetsAt);
  return [
    {
      message: `A rate or usage limit refused a request.${reset ? ` It resets at ${reset}.` : ''}`,
      evidence: `The client recorded: ${show(last.text)}`,
      fix: 'Wait for the reset (/usage shows it), run fewer subagents at once, or move to a cheaper model.',
      at: last.at,
    },
  ];
};

export const permissionsBypassed: RunCheck = ({ run }) => {
  const mode = ofType(run.marks, 'mode').at(-1);
  if (mode?.mode !== 'bypassPermissions') return [];
  return [
    {
      message: 'Permission checks are off: any tool call runs unasked.',
      evidence: 'The recorded permission mode is bypassPermissions.',
      fix: 'Outside a throwaway sandbox, use --permission-mode acceptEdits with --allowedTools for what the job needs.',
      at: mode.at,
    },
  ];
};

export const budgetExceeded: RunCheck = ({ run: { cost }, budget }) =>
  budget !== undefined && exceeds(cost.runUsd, budget)
    ? [
        {
          message: `This run has cost ${dollars(cost.runUsd)}, over its budget of ${dollars(budget)}.`,
          evidence: `--budget ${budget}; the total is ${cost.basis === 'floor' ? 'at least this much' : cost.basis}.`,
          fix: `Stop the run, or raise --budget. claude -p --max-budget-usd ${budget} makes a job stop by itself.`,
        },
      ]
    : [];

export const advisorDominatesCost: RunCheck = ({ run: { cost, consultations } }) =>
  cost.byRole.advisor > cost.totalUsd / 2
    ? [
        {
          message: `The advisor is ${percent(cost.byRole.advisor, cost.totalUsd)} of the bill.`,
          evidence: `${counted(consultations.length, 'consultation')}: ${dollars(cost.byRole.advisor)} of ${dollars(cost.totalUsd)}. Each reads the whole conversation, uncached.`,
          fix: `Turn it off with /advisor off, which saves ${dollars(cost.byRole.advisor)} on the same tokens, or use /model opusplan to keep Opus for planning only.`,
        },
      ]
    : [];

const COSTLY_MISSES = { usd: 1, share: 0.2 };

export const MISS_FIXES = {
  pause:
    'The cache lasts 5 minutes or an hour. Run /compact before a long break, or start afresh with /clear after it.',
  'model change':
    'Each model has a cache of its own. Choose the model at the start, or run /compact before changing it.',
  other:
    'A change of tools, MCP servers or effort in mid-session empties the cache. Make such changes before you start.',
};

export const cacheMisses: RunCheck = ({ run: { cost } }) => {
  const { cacheMisses: misses, cacheMissUsd, totalUsd } = cost;
  if (cacheMissUsd <= COSTLY_MISSES.usd || cacheMissUsd <= totalUsd * COSTLY_MISSES.share) return [];
  const byCause = groupBy(misses, ({ cause }) => cause ?? 'other');
  const [cause = 'other'] = maxBy(byCause, ([, same]) => sum(same, ({ usd }) => usd)) ?? [];
  const after = (known: 'pause' | 'model change') => `${byCause.get(known)?.length ?? 0} after a ${known}`;
  return [
    {
      message: `${counted(misses.length, 'cache miss', 'cache misses')} cost ${dollars(cacheMissUsd)}, ${percent(cacheMissUsd, totalUsd)} of the bill.`,
      evidence: `These replies paid again for a context that had been cached: ${after('pause')}, ${after('model change')}.`,
      fix: MISS_FIXES[cause],
      at: maxBy(misses, ({ at }) => at)?.at,
    },
  ];
};

export const formatChanged: RunCheck = ({ run }) => {
  const misfits = ofType(run.marks, 'misfit');
  const last = misfits.at(-1);
  if (!last) return [];
  const client = `Claude Code ${last.version ?? run.session.clientVersion ?? 'of an unknown version'}`;
  return [
    {
      message: `${client} wrote replies that crewtop cannot read, so its figures may be too low.`,
      evidence: `${counted(misfits.length, 'record')} lacked the model, token counts or total that crewtop expects.`,
      fix: 'Update crewtop. Until then, take the cost from /cost in the client.',
      at: last.at,
    },
  ];
};
