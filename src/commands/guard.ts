import { InputError, isInputError } from '../basics/errors.ts';
import { type JudgedRun, judgeRun, unreadableRun, worstVerdict } from '../guard/runs.ts';
import { PriceList } from '../models/prices.ts';
import { reportOfSession } from '../monitor/log-sessions.ts';
import { attachOnce } from '../monitor/once.ts';
import { verdictsJson, verdictsMarkdown, verdictsText } from '../output/verdicts.ts';
import { ruleOptions } from './flags/rules.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printJson, printLines } from './output.ts';
import { ModelNames, type RuleFlags, ruleNames, rulesOf } from './rules.ts';
import { namedTargets } from './targets.ts';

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
  let unjudgedSessions = 0;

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
        runs.push(judgeRun(name, report, rules));
      }
    } catch (error) {
      if (!isInputError(error) || targets.length === 1) throw error;
      runs.push(unreadableRun(name, ruleNames(rules), flags.redact ? 'it cannot be read' : error.message));
    }
  }
  modelNames.check();

  process.exitCode = exitCodeOf(runs);
  const verdicts = { runs, unjudgedSessions };
  if (flags.json) printJson(verdictsJson(verdicts));
  else printLines(flags.markdown ? verdictsMarkdown(verdicts) : verdictsText(verdicts));
}
