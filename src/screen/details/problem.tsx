import type { Problem } from '../../analysis/report/problems.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { clock } from '../../basics/figures.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { useProblemKeys } from '../hooks/use-problem-keys.ts';
import { BOLD, bold, dim, dotted, line } from '../text/line.ts';
import { markOfProblem } from '../text/marks.ts';
import type { RunViewProps } from '../view-props.ts';

const TITLES = { error: 'Error', warning: 'Warning', info: 'Note', denial: 'Denied call' };

export function ProblemDetails({ shown: { report }, size, problem }: RunViewProps & { readonly problem: Problem }) {
  const { kind, code = '', message, evidence, fix, agentId, at } = problem;
  useProblemKeys(report, problem);
  const summary = dotted(...[code, agentId ? whoIs(report, agentId) : '', at ? clock(at) : ''].map(dim));
  return (
    <Page title={line(markOfProblem(problem), ' ', bold(TITLES[kind]))} summary={summary} size={size}>
      <Paragraph text={message} style={BOLD} />
      <Section heading="Evidence">
        <Paragraph text={evidence} />
      </Section>
      <Section heading="Fix">
        <Paragraph text={fix} />
      </Section>
    </Page>
  );
}
