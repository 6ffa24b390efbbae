import { type JudgedRun, judgeRun, unreadableRun, worstVerdict } from '../analysis/guard/runs.ts';
import { InputError, isInputError } from '../basics/errors.ts';
import { PriceList } from '../client/models/prices.ts';
import { verdictsJson, verdictsMarkdown, verdictsText } from '../outputs/verdicts.ts';
import { reportOfSession } from '../runtime/monitor/log-sessions.ts';
import { attachOnce } from '../runtime/monitor/once.ts';
import { errorText } from './error-text.ts';
import { ruleOptions } from './flags/guard-rules.ts';
import { ModelNames, modelsIn, type RuleFlags, ruleNames, rulesOf } from './guard-rules.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';
import { namedTargets } from './targets.ts';

const MANY_TARGETS = 10;

/** Nothing of a log outlives its verdict, but V8 answers a steady stream of garbage by growing its heap by 60 MB. */
function keepHeapSmall(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');
}

/** A broken rule comes first, so that an unreadable file cannot hide it. */
function exitCodeOf(runs: readonly JudgedRun[]): number {
  const verdict = worstVerdict(runs);
  if (verdict === 'broken') return 1;
  if (runs.some(({ error }) => error !== undefined)) return 2;
  return verdict === 'unknown' ? 3 : 0;
}

export async function guard(targets: string[], flags: Flags & RuleFlags & { markdown?: boolean }): Promise<void> {
  const rules = rulesOf(flags);
  if (ruleNames(rules).length === 0) {
    const choices = ruleOptions().map(({ long }) => long);
    throw new InputError(`guard needs a rule, as a flag or in --policy: ${choices.join(', ')}`);
  }
  const options = { ...monitorOptions(flags), unambiguous: true, mayBeEmpty: true };
  const modelNames = new ModelNames(rules, new PriceList(options.prices));
  const runs: JudgedRun[] = [];
  const models = new Set<string>();
  let unjudgedSessions = 0;
  if (targets.length > MANY_TARGETS) keepHeapSmall();

  // One target at a time, and only its verdicts are kept.
  for (const { target, name } of namedTargets(targets, flags.redact)) {
    try {
      const attachment = await attachOnce(target, options);
      const { sessionsInLog, sessionId } = attachment.feed;
      const others = sessionsInLog.filter((id) => id !== sessionId);
      const judgesAll = rules.everySession && flags.session === undefined && others.length > 0;
      if (!judgesAll) unjudgedSessions += others.length;
      for (const id of judgesAll ? sessionsInLog : [undefined]) {
        const report = id === undefined ? attachment.report(Date.now()) : reportOfSession(attachment, id);
        modelNames.learnFrom(report);
        for (const model of modelsIn(report)) models.add(model);
        runs.push(judgeRun(name, report, rules));
      }
    } catch (error) {
      if (!isInputError(error) || targets.length === 1) throw error;
      runs.push(unreadableRun(name, ruleNames(rules), errorText(error.message)));
    }
  }
  modelNames.check();
  tellUnmatchedPrices(flags, models);

  process.exitCode = exitCodeOf(runs);
  const verdicts = { runs, unjudgedSessions };
  if (flags.json) printJson(verdictsJson(verdicts));
  else printLines(flags.markdown ? verdictsMarkdown(verdicts) : verdictsText(verdicts));
}
