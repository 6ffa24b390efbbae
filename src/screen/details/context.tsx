// Why the context is as full as it is. These are sections of the Main pane's details.

import { contextOverTime } from '../../analysis/report/replies.ts';
import type { Report } from '../../analysis/report/report.ts';
import { dollars, percent, tokenCount } from '../../basics/figures.ts';
import { Lines } from '../components/lines.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { TableSection } from '../components/table.tsx';
import { TextLine } from '../components/text-line.tsx';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { toolInWords } from '../text/activity.ts';
import { CONTEXT_PARTS, styleOfContext } from '../text/context.ts';
import { DIM, dim, joined, line, spaces, span, spread } from '../text/line.ts';
import { styleOfModel } from '../text/marks.ts';
import { chart } from '../text/meters.ts';
import { timeNear } from '../text/times.ts';

const CHART = { height: 6, scaleWidth: 6, widestStep: 4 };

/** The greatest value of each of `count` equal runs. Few values are repeated, to fill more of the width. */
function resampled(values: readonly number[], count: number): number[] {
  const length = Math.min(count, values.length * CHART.widestStep);
  const edge = (column: number) => Math.floor((column * values.length) / length);
  return Array.from({ length }, (_, column) =>
    values.slice(edge(column), Math.max(edge(column) + 1, edge(column + 1))).reduce((a, b) => Math.max(a, b), 0),
  );
}

function ContextChart({ shown: { report, now } }: { readonly shown: Shown }) {
  const points = contextOverTime(report);
  const columns = resampled(
    points.map(({ tokens }) => tokens),
    Math.max(1, useWidth() - CHART.scaleWidth),
  );
  const top = Math.max(...columns);
  const scale = (row: number) => (row === 0 ? tokenCount(top) : row === CHART.height - 1 ? '0' : '');
  const rows = chart(columns, CHART.height).map((cells, row) =>
    line(dim(`${scale(row).padStart(CHART.scaleWidth - 1)} `), span(cells, styleOfModel(report.main.model))),
  );
  const [from = [], to = []] = [points[0], points.at(-1)].map((point) => dim(point?.at ? timeNear(point.at, now) : ''));
  return (
    <>
      <Lines lines={rows} />
      <TextLine text={line(spaces(CHART.scaleWidth), columns.length >= 20 && spread(from, to, columns.length))} />
    </>
  );
}

function partRows(report: Report) {
  const { contextParts, contextTokens = 0 } = report.main;
  return (contextParts ? CONTEXT_PARTS : []).map(({ key, glyph, words }) => {
    const tokens = contextParts?.[key] ?? 0;
    return [span(glyph, styleOfContext(report)), tokenCount(tokens), dim(percent(tokens, contextTokens)), words];
  });
}

const resultRows = ({ main }: Report) =>
  main.largestResults.map(({ tool, input, tokens, carriedUsd }) => [
    tokenCount(tokens),
    carriedUsd === undefined ? '$?' : dollars(carriedUsd),
    joined(' ', [toolInWords(tool), input]),
  ]);

export function ContextSections({ shown }: { readonly shown: Shown }) {
  const { report } = shown;
  return (
    <>
      <TableSection heading="What fills the context, measured from usage" rows={partRows(report)} figures={[1, 2]} />
      {contextOverTime(report).length > 1 && (
        <Section heading="The context, reply by reply">
          <ContextChart shown={shown} />
        </Section>
      )}
      <TableSection heading="The largest results in it" rows={resultRows(report)} figures={[0, 1]}>
        <Paragraph
          text="Every reply reads them again. The dollars are what carrying each has cost so far."
          style={DIM}
        />
      </TableSection>
    </>
  );
}
