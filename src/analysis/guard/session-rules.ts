// The rules that each session of a job must keep by itself. Their evidence quotes no call, since it ends up in CI logs.
import { counted, some } from '../../basics/figures.ts';
import { sum, unique } from '../../basics/lists.ts';
import { isNamedBy } from '../../client/models/identity.ts';
import { HOOK_STOP_WORDS } from '../report/current-step.ts';
import type { Report } from '../report/report.ts';
import { whoIs } from '../report/words.ts';
import { knownModelsOf } from '../session/coverage.ts';
import { ofType, onMain } from '../session/marks.ts';
import { fellBackTo } from '../session/model-changes.ts';
import type { Check } from '../trust/trust.ts';
import type { Loop } from '../work/loops.ts';
import { broken, doubtIn, unbroken, unknown } from './assessments.ts';
import type { Assessment } from './rules.ts';

const isAmong = (names: readonly string[], model: string) => names.some((name) => isNamedBy(name, model));

function assessUsage(report: Report, model: string, allowed: readonly string[], strict: boolean): Assessment {
  const evidence = `the main model was ${model}, by usage only`;
  if (strict) return unknown(`${evidence}, which --strict does not accept`);
  if (!isAmong(allowed, model)) return broken(evidence);
  // Damage beside a bare result may be the replies that would tell otherwise.
  const needs = report.session.damagedLines > 0 ? ['mainReplies' as const] : [];
  return { ...unbroken(report, evidence, ...needs), isLenient: true };
}

export function assessMainModel(report: Report, allowed: readonly string[], strict: boolean): Assessment {
  const { work, workReplies, workModels, housekeeping, changes, model, basis } = report.main;
  if (basis === 'usage' && model) return assessUsage(report, model, allowed, strict);
  if (work.length === 0) return unknown('the input shows no work by any model');

  const strays = work.filter(({ first }) => !isAmong(allowed, first.model));
  const all = counted(workReplies, 'work reply', 'work replies');
  const first = strays[0]?.first;
  if (!first) {
    const chores = counted(housekeeping.length, 'housekeeping reply', 'housekeeping replies');
    const byWhom = unique(housekeeping.map((reply) => reply.model)).join(', ');
    const setAside = housekeeping.length > 0 ? `; ${chores} by ${byWhom} set aside` : '';
    return unbroken(report, `${all}, all by ${workModels.join(', ')}${setAside}`, 'mainReplies');
  }
  const fellBack = fellBackTo(ofType(onMain(report.marks), 'fallback'), first);
  const cause = fellBack ? 'fallback' : changes.find(({ at }) => at === first.at)?.cause;
  const models = workModels.filter((name) => !isAmong(allowed, name)).join(', ');
  const share = `${sum(strays, ({ count }) => count)} of ${all} by ${models}`;
  return broken(`${share}, the first ${first.id}${cause ? `; recorded cause: ${cause}` : ''}`);
}

/** An agent that was started from a shell is a subagent of the job, so with `isStarted` its main thread counts too. */
export function assessSubagentModels(report: Report, barred: readonly string[], isStarted: boolean): Assessment {
  const ran = [
    ...(isStarted ? report.main.workModels : []).map((model) => ({ who: 'an agent started from the shell', model })),
    ...report.subagents.flatMap((agent) =>
      (knownModelsOf(agent) ?? []).map((model) => ({ who: whoIs(report, agent.id), model })),
    ),
  ];
  const offenders = ran.filter(({ model }) => isAmong(barred, model));
  if (offenders.length > 0) return broken(some(offenders.map(({ who, model }) => `${who} replied on ${model}`)));
  const models = unique(ran.map(({ model }) => model)).join(', ');
  const evidence = models ? `subagents replied on ${models} only` : 'no reply of a subagent is in the input';
  return unbroken(report, evidence, 'subagentModels');
}

export function assessDenials(report: Report): Assessment {
  const denied = report.denials.map(
    ({ tool, agentId, cause }) => `${tool} for ${whoIs(report, agentId)}${cause === 'unknown' ? '' : ` (${cause})`}`,
  );
  const count = denied.length + report.session.unlistedDenials;
  if (count === 0) return unbroken(report, 'no denied call is recorded', 'denials');
  const which = denied.length > 0 ? `: ${some(denied)}` : ", by the result's count";
  return broken(`${counted(count, 'call')} denied${which}`);
}

const LOOP_WORDS: Record<Loop['kind'], (tool: string) => string> = {
  failed: (tool) => `made the same ${tool} call fail`,
  denied: (tool) => `was denied the same ${tool} call`,
  hook: (event) => `was sent back by a ${event} hook`,
};

export function assessLoops(report: Report): Assessment {
  const looped = report.loops.map(
    ({ agentId, kind, tool, times }) => `${whoIs(report, agentId)} ${LOOP_WORDS[kind](tool)} ${times} times`,
  );
  return looped.length > 0
    ? broken(some(looped))
    : unbroken(report, `no loop in ${counted(report.work.calls, 'call')}`, 'calls');
}

export function assessSuccess(report: Report): Assessment {
  const { outcome, error, hookStop } = report.session;
  if (hookStop) return (hookStop === 'unanswered' ? unknown : broken)(HOOK_STOP_WORDS[hookStop]);
  if (outcome === 'error') return broken(`the last turn failed${error ? `: ${error}` : ''}`);
  if (outcome === 'success') return unbroken(report, 'the last turn succeeded');
  return unknown(doubtIn(report) ?? 'the input does not record how the run ended');
}

export function assessChecks(report: Report): Assessment {
  const { checks, checked, wasEdited } = report.trust;
  const withResult = (result: Check['result']) => {
    const counting = checks.filter((check) => check.result === result && check.standing === 'current');
    return some(unique(counting.map(({ kind, tally }) => (tally ? `${kind}: ${tally}` : kind))));
  };
  switch (checked) {
    case 'failed':
      return broken(`a check failed, and no later one covers it (${withResult('failed')})`);
    case 'stale':
      return broken('the checkout was edited after its checks ran');
    case 'unknown':
      return unknown(`a check ran, and its result cannot be told (${withResult('unknown')})`);
    case 'passed':
      return unbroken(report, `the checks passed since the last edit (${withResult('passed')})`, 'calls');
    case 'none':
      if (wasEdited) return broken('the checkout was edited, and no check ran');
      return unbroken(report, 'nothing was edited, so no check was due', 'calls');
  }
}
