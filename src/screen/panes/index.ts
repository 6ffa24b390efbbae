import type { Placement } from '../layout/claim.ts';
import { activityPane } from './activity.tsx';
import { advisorPane } from './advisor.tsx';
import { costPane } from './cost.tsx';
import { mainPane } from './main.tsx';
import type { Pane } from './pane.ts';
import { resultPane } from './result.tsx';
import { subagentsPane } from './subagents.tsx';
import { warningsPane } from './warnings.tsx';
import { workPane } from './work.tsx';
import { worktreesPane } from './worktrees.tsx';

/** Every pane, in the order of their digits. */
export const PANES: readonly (Pane & Placement)[] = [
  { ...mainPane, band: 1, usualHeight: 6, weight: 4, rank: 0 },
  { ...costPane, band: 1, usualHeight: 4, weight: 4, rank: 3 },
  { ...subagentsPane, band: 2, usualHeight: 8, weight: 5, rank: 2 },
  { ...advisorPane, band: 3, crowdedBand: 2, usualHeight: 4, weight: 4, rank: 4 },
  { ...worktreesPane, band: 3, usualHeight: 3, weight: 4, rank: 7, yields: true },
  { ...warningsPane, band: 4, usualHeight: 10, weight: 12, rank: 1 },
  { ...activityPane, band: 5, usualHeight: 7, weight: 8, rank: 6, yields: true, fills: true },
  { ...workPane, band: 5, usualHeight: 4, weight: 4, rank: 8, yields: true },
  { ...resultPane, band: 0, usualHeight: 9, weight: 8, rank: 5, growsLate: true },
];
