import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { Trouble } from '../../report/troubles.ts';
import { DIM, dim, joined, type Line, line, PLAIN, paragraph, spaces, span } from '../draw/line.ts';
import { DENIAL_MARK, ERROR, SEVERITY_MARKS, WARNING } from '../draw/marks.ts';
import type { PaneOf, Row } from './pane.ts';

export const markOfTrouble = ({ kind }: Trouble): Line => (kind === 'denial' ? DENIAL_MARK : SEVERITY_MARKS[kind]);

/** Such as `2 warnings` and `1 denied`, the gravest first. Notes are not counted. */
export function troubleCounts(troubles: readonly Trouble[]): Line[] {
  const count = (kind: Trouble['kind']) =>
    sum(troubles, (trouble) => (trouble.kind === kind ? (trouble.times ?? 1) : 0));
  const [errors, warnings, denials] = [count('error'), count('warning'), count('denial')];
  return [
    errors > 0 && span(counted(errors, 'error'), ERROR),
    warnings > 0 && span(counted(warnings, 'warning'), WARNING),
    denials > 0 && span(`${denials} denied`, WARNING),
  ].filter((words) => words !== false);
}

export const warningsPane: PaneOf = ({ troubles, dismissedCount }, width) => {
  const dismissed = dismissedCount > 0 && dim(`${dismissedCount} dismissed`);
  const [first] = troubles;
  if (!first) return { brief: dismissed || dim('none'), rows: [] };

  const rowOf = (trouble: Trouble, index: number): Row => ({
    key: trouble.key,
    subject: { kind: 'trouble', key: trouble.key },
    forms: () => {
      const isNested =
        trouble.isConsequence && troubles.slice(0, index).some(({ code }) => code === 'allow-rules-untrusted');
      const lead = line(isNested && spaces(2), markOfTrouble(trouble), ' ');
      const message = paragraph(trouble.message, width, PLAIN, lead);
      const fix = isNested ? [] : paragraph(trouble.fix, width, DIM, dim('  → '));
      return [[line(lead, trouble.message)], message, [...message, ...fix]];
    },
  });
  return {
    summary: joined(dim(', '), [...troubleCounts(troubles), dismissed]),
    brief: line(markOfTrouble(first), ' ', first.message),
    rows: troubles.map(rowOf),
  };
};
