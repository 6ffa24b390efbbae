import { advisorPane } from './advisor.ts';
import { costPane } from './cost.ts';
import { mainPane } from './main.ts';
import { subagentsPane } from './subagents.ts';
import { warningsPane } from './warnings.ts';
import { worktreesPane } from './worktrees.ts';

/** In the order of their digits. */
export const PANES = {
  Main: mainPane,
  Cost: costPane,
  Subagents: subagentsPane,
  Advisor: advisorPane,
  Worktrees: worktreesPane,
  Warnings: warningsPane,
};

export type PaneName = keyof typeof PANES;

export const PANE_NAMES = Object.keys(PANES) as PaneName[];
