import type { Problem } from '../../analysis/report/problems.ts';
import type { Report } from '../../analysis/report/report.ts';
import { keyOfDismissal } from '../shown.ts';
import { useKeys } from './use-keys.tsx';
import { useScreen } from './use-screen.ts';

/** The keys that act on a warning, in its pane and in its details. */
export function useProblemKeys(report: Report, problem: Problem | undefined): void {
  const { host, dispatch } = useScreen();
  useKeys({
    copyFix:
      problem &&
      (() => {
        host.copy(problem.fix);
        dispatch({ type: 'say', message: "The fix was sent to the terminal's clipboard." });
      }),
    dismiss: problem && (() => dispatch({ type: 'dismiss', key: keyOfDismissal(report, problem) })),
  });
}
