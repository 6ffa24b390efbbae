import { counted, dollars, isoTime, percent } from '../basics/figures.ts';
import { exceeds } from '../models/prices.ts';
import { ofType } from '../session/facts.ts';
import type { RunCheck } from './finding.ts';

const REMEDIES: [RegExp, string][] = [
  [/turns/i, 'Raise --max-turns, or split the task.'],
  [/budget/i, 'Raise --max-budget-usd, or use a cheaper model.'],
  [/429|limit/i, 'Wait for the limit to reset, then go on with claude --continue.'],
  [/529|overloaded/i, 'Try again, with --fallback-model sonnet to ride out an overload.'],
  [/401|auth|login|api key/i, 'Sign in again with /login, or check the API key.'],
];

export const runFailed: RunCheck = ({ run: { session }, show }) => {
  if (session.outcome !== 'error') return [];
  const error = session.error ?? 'no cause recorded';
  return [
    {
      subject: error,
      message: `The last turn failed: ${show(error)}`,
      evidence: `The client recorded: ${show(error)}`,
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
          evidence: `--budget ${budget}; the total is ${cost.basis === 'floor' ? 'a floor' : cost.basis}.`,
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
          fix: 'Turn it off with /advisor off, or use /model opusplan to keep Opus for planning only.',
        },
      ]
    : [];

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
