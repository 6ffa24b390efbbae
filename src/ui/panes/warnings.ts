import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { Problem } from '../../report/problems.ts';
import { DIM, dim, joined, type Line, line, PLAIN, paragraph, spaces, span } from '../draw/line.ts';
import { DENIAL_MARK, ERROR, SEVERITY_MARKS, WARNING } from '../draw/marks.ts';
import type { PaneOf, Row } from './pane.ts';

export const markOfProblem = ({ kind }: Problem): Line => (kind === 'denial' ? DENIAL_MARK : SEVERITY_MARKS[kind]);

/** Such as `2 warnings` and `1 denied`, the gravest first. Notes are not counted. */
export function problemCounts(problems: readonly Problem[]): Line[] {
  const count = (kind: Problem['kind']) =>
    sum(problems, (problem) => (problem.kind === kind ? (problem.times ?? 1) : 0));
  const [errors, warnings, denials] = [count('error'), count('warning'), count('denial')];
  return [
    errors > 0 && span(counted(errors, 'error'), ERROR),
    warnings > 0 && span(counted(warnings, 'warning'), WARNING),
    denials > 0 && span(`${denials} denied`, WARNING),
  ].filter((words) => words !== false);
}

export const warningsPane: PaneOf = ({ problems, dismissedCount }, width) => {
  const dismissed = dismissedCount > 0 && dim(`${dismissedCount} dismissed`);
  const [first] = problems;
  if (!first) return { brief: dismissed || dim('none'), rows: [] };

  const rowOf = (problem: Problem, index: number): Row => ({
    key: problem.key,
    subject: { kind: 'problem', key: problem.key },
    forms: () => {
      const isNested =
        problem.isConsequence && problems.slice(0, index).some(({ code }) => code === 'allow-rules-untrusted');
      const lead = line(isNested && spaces(2), markOfProblem(problem), ' ');
      const message = paragraph(problem.message, width, PLAIN, lead);
      const fix = isNested ? [] : paragraph(problem.fix, width, DIM, dim('  → '));
      return [[line(lead, problem.message)], message, [...message, ...fix]];
    },
  });
  return {
    summary: joined(dim(', '), [...problemCounts(problems), dismissed]),
    brief: line(markOfProblem(first), ' ', first.message),
    rows: problems.map(rowOf),
  };
};
