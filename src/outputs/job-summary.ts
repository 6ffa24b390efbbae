// What `run --summary` writes.
import { allSessionsOf } from '../analysis/guard/job.ts';
import type { JudgedRun } from '../analysis/guard/runs.ts';
import type { Conclusion } from '../runtime/job/conclusion.ts';
import { endingInWords } from './job.ts';
import { reportMarkdown } from './markdown.ts';
import * as markup from './markup.ts';
import { emphasised, verdictsJson } from './verdicts.ts';

/** Guard's JSON, and how the job ended. Without a conclusion it could not be started. */
export const summaryJson = (judged: JudgedRun, conclusion?: Conclusion) => ({
  ...verdictsJson({ runs: [judged], unjudgedSessions: 0 }),
  job: {
    exitCode: conclusion?.ending.exit.code ?? null,
    signal: conclusion?.ending.exit.signal ?? null,
    stoppedFor: conclusion?.job.stoppedFor ?? null,
    failed: conclusion ? conclusion.hasFailed || conclusion.judged.verdict === 'broken' : true,
  },
});

/** In the order of `run`'s exit codes, so that a job which failed never reads as one that passed. */
function headingOf({ judged, ending, hasFailed }: Conclusion): string {
  if (ending.wasStopped) return 'stopped';
  if (judged.verdict !== 'broken' && hasFailed) return 'failed';
  return judged.rulings.length > 0 ? judged.verdict : 'ended';
}

export function summaryMarkdown(judged: JudgedRun, conclusion?: Conclusion): string[] {
  if (!conclusion) return ['## crewtop run: failed', '', markup.code(judged.error), ''];
  const rows = judged.rulings.map(({ rule, verdict, evidence }) => [rule, emphasised(verdict), markup.code(evidence)]);
  const blocks = [
    [`## crewtop run: ${headingOf(conclusion)}`],
    [endingInWords(conclusion).replace('<', '&lt;')],
    markup.grid(['Rule', 'Verdict', 'Evidence'], rows),
    ...allSessionsOf(conclusion.job).map(reportMarkdown),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? [...lines, ''] : []));
}
