// Judges the jobs that the targets name, prints the verdicts, and exits with the worst.
import { type Job, jobOf } from '../analysis/guard/job.ts';
import { worstVerdict } from '../analysis/guard/rules.ts';
import { type JudgedRun, judgeRun, unreadableRun } from '../analysis/guard/runs.ts';
import type { Report } from '../analysis/report/report.ts';
import { InputError, isInputError } from '../basics/errors.ts';
import { verdictsJson, verdictsMarkdown, verdictsText } from '../outputs/verdicts.ts';
import type { Attachment } from '../runtime/monitor/attachment.ts';
import { reportOfSession } from '../runtime/monitor/log-sessions.ts';
import { attachOnce, earlierPartsOf } from '../runtime/monitor/once.ts';
import { errorText } from './error-text.ts';
import { ruleOptions } from './flags/guard-rules.ts';
import { policyForLogs, type RuleFlags, ruleNames } from './guard-policy.ts';
import { ModelNames } from './model-names.ts';
import { type Flags, monitorOptions, tellUnmatchedPrices } from './options.ts';
import { printJson, printLines } from './output.ts';
import { namedTargets } from './targets.ts';

type GuardFlags = Flags & RuleFlags & { readonly markdown?: boolean; readonly showInput?: boolean };

/** The jobs to judge in a target: all of its log as one, or each session apart, or the one that was picked. */
function jobsIn(attachment: Attachment, earlier: readonly Report[], isPicked: boolean, everySession?: boolean): Job[] {
  if (earlier.length > 0) return [{ ...jobOf([...earlier, attachment.report(Date.now())]), wasHandedOver: true }];
  const { sessionsInLog, sessionId: last } = attachment.reader;
  if (isPicked || sessionsInLog.length < 2) return [jobOf([attachment.report(Date.now())])];
  if (everySession) return sessionsInLog.map((id) => jobOf([reportOfSession(attachment, id)]));
  const ids = [...sessionsInLog.filter((id) => id !== last), last];
  return [jobOf(ids.map((id) => reportOfSession(attachment, id)))];
}

/** A broken rule comes first, so that an unreadable file cannot hide it. */
function exitCodeOf(runs: readonly JudgedRun[]): number {
  const verdict = worstVerdict(runs);
  if (verdict === 'broken') return 1;
  if (runs.some(({ error }) => error !== undefined)) return 2;
  return verdict === 'unknown' ? 3 : 0;
}

export async function guard(targets: string[], flags: GuardFlags): Promise<void> {
  const rules = policyForLogs(flags);
  if (ruleNames(rules).length === 0) {
    const choices = ruleOptions().map(({ long }) => long);
    throw new InputError(`guard needs a rule, as a flag or in --policy: ${choices.join(', ')}`);
  }
  const hideConversation = flags.markdown && !flags.showInput;
  const options = { ...monitorOptions(flags), hideConversation, unambiguous: true, mayBeEmpty: true };
  const modelNames = new ModelNames(rules, options.prices);
  const runs: JudgedRun[] = [];
  let unjudgedSessions = 0;
  const isPicked = flags.session !== undefined;

  // One target at a time, and only its verdicts are kept.
  for (const { target, name } of namedTargets(targets, flags.redact)) {
    try {
      const attachment = await attachOnce(target, options);
      if (isPicked) unjudgedSessions += Math.max(0, attachment.reader.sessionsInLog.length - 1);
      const earlier = isPicked ? [] : await earlierPartsOf(attachment, options);
      for (const job of jobsIn(attachment, earlier, isPicked, rules.everySession)) {
        for (const report of job.sessions) modelNames.learnFrom(report);
        runs.push(judgeRun(name, job, rules));
      }
    } catch (error) {
      if (!isInputError(error) || targets.length === 1) throw error;
      runs.push(unreadableRun(name, ruleNames(rules), errorText(error.message)));
    }
  }
  modelNames.check();
  tellUnmatchedPrices(flags, modelNames.used);

  process.exitCode = exitCodeOf(runs);
  const verdicts = { runs, unjudgedSessions, isBySession: rules.everySession && !isPicked };
  if (flags.json) printJson(verdictsJson(verdicts));
  else printLines(flags.markdown ? verdictsMarkdown(verdicts) : verdictsText(verdicts));
}
