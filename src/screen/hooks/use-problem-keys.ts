import type { Problem } from '../../analysis/report/problems.ts';
import type { Report } from '../../analysis/report/report.ts';
import { keyOfDismissal } from '../shown.ts';
import { useKeys } from './use-keys.tsx';
import { useScreen } from './use-screen.ts';

/** The keys that act on a warning, in its pane and in its details. */
export function useProblemKeys(report: Report, problem: Problem | undefined): void {
  const { copy, dispatch } = useScreen();
  useKeys({
    copyFix: problem && (() => copy(problem.fix, 'the fix.')),
    dismiss: problem && (() => dispatch({ type: 'dismiss', key: keyOfDismissal(report, problem) })),
  });
}
