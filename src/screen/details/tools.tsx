import type { Report } from '../../analysis/report/report.ts';
import { counted } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { partsOfTool } from '../../client/records/tool-names.ts';
import { Field } from '../components/field.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TableSection } from '../components/table.tsx';
import { toolInWords } from '../text/activity.ts';
import { bold, DIM, dim, type Piece, span } from '../text/line.ts';
import { ERROR } from '../text/marks.ts';
import { whyCallsAreMissing } from '../text/phrases.ts';
import { timeTaken } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const LISTED = 50;
const FIGURES = [1, 2, 3];

interface Tally {
  readonly name: string;
  readonly calls: number;
  readonly failed: number;
  readonly ms: number;
}

function rowsOf(tallies: readonly Tally[]): Piece[][] {
  const rows = tallies
    .toSorted((a, b) => b.calls - a.calls)
    .map(({ name, calls, failed, ms }) => [
      name,
      String(calls),
      failed > 0 ? span(String(failed), ERROR) : dim('0'),
      ms > 0 && timeTaken(ms),
    ]);
  return rows.length > 0 ? [['', 'calls', 'failed', 'time'].map(dim), ...rows] : [];
}

const serversOf = ({ work }: Report): Tally[] =>
  [...groupBy(work.tools, ({ tool }) => partsOfTool(tool).server)].flatMap(([name, tools]) =>
    name
      ? {
          name,
          calls: sum(tools, ({ calls }) => calls),
          failed: sum(tools, ({ failed }) => failed),
          ms: sum(tools, ({ ms }) => ms),
        }
      : [],
  );

/** The details of the Activity pane as a whole. */
export function ToolDetails({ shown: { report }, size }: RunViewProps) {
  const { calls, failedCalls, tools, skills } = report.work;
  const turns = report.turns.length;
  const missing = whyCallsAreMissing(report);
  return (
    <Page title={bold('Activity')} summary={counted(calls, 'call')} size={size}>
      <Field label="prompts" value={String(turns)} />
      <Field label="calls" value={`${missing.length > 0 ? 'at least ' : ''}${calls}, of which ${failedCalls} failed`} />
      {missing.length > 0 && <Paragraph text={`Some may be missing, because ${missing.join('; ')}.`} style={DIM} />}
      <TableSection
        heading="By tool"
        rows={rowsOf(tools.map((tally) => ({ ...tally, name: toolInWords(tally.tool) })))}
        figures={FIGURES}
        limit={LISTED}
      />
      <TableSection heading="By MCP server" rows={rowsOf(serversOf(report))} figures={FIGURES} limit={LISTED} />
      <TableSection
        heading="By skill"
        rows={rowsOf(skills.map((tally) => ({ ...tally, name: tally.skill })))}
        figures={FIGURES}
        limit={LISTED}
      />
    </Page>
  );
}
