import { windowName } from '../../analysis/report/words.ts';
import { currentLimits, type PlanLimit } from '../../analysis/session/plan-limits.ts';
import { duration, MINUTE, percent } from '../../basics/figures.ts';
import type { Shown } from '../shown.ts';
import { dim, line, span } from '../text/line.ts';
import { WARNING } from '../text/marks.ts';
import { gauge } from '../text/meters.ts';
import { timeNear } from '../text/times.ts';
import { Field } from './field.tsx';
import { Meter } from './meter.tsx';

/** The share of a limit or a budget from which its meter warns. */
export const NEARLY_USED = 0.9;
const FIGURE_WIDTH = '100%, resets Tue 14:00'.length;

export const limitsOf = ({ report, now }: Shown): PlanLimit[] => currentLimits(report.planLimits, now);

/** How old the oldest of them is, in words. */
export function ageOfLimits(shown: Shown): string {
  const seenAt = Math.min(...limitsOf(shown).map((limit) => limit.seenAt || Infinity));
  if (seenAt === Infinity) return '';
  return shown.now - seenAt < MINUTE ? 'limits as of now' : `limits as of ${duration(shown.now - seenAt)} ago`;
}

export const limitHeight = ({ fullAt }: PlanLimit): number => (fullAt === undefined ? 1 : 2);

/** A plan's limit, and beneath it when the present pace would reach it. */
export function LimitMeter({ limit, now }: { readonly limit: PlanLimit; readonly now: number }) {
  const { window, used = 0, resetsAt, fullAt } = limit;
  const style = used > NEARLY_USED ? WARNING : undefined;
  const figure = line(
    span(percent(used, 1).padStart(4), style),
    resetsAt !== undefined && dim(`, resets ${timeNear(resetsAt, now)}`),
  );
  return (
    <>
      <Meter
        label={windowName(window).replace(' days ', 'd ')}
        bar={(width) => gauge(used, width, style)}
        figure={figure}
        figureWidth={FIGURE_WIDTH}
      />
      {fullAt !== undefined && (
        <Field label="" value={span(`full at ${timeNear(fullAt, now)} at this pace`, WARNING)} />
      )}
    </>
  );
}
