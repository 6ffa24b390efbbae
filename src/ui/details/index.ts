import { bold, DIM } from '../draw/line.ts';
import type { Shown, Subject } from '../panes/pane.ts';
import { keyOfAgent } from '../panes/subagents.ts';
import { keyOfWorktree } from '../panes/worktrees.ts';
import { type AdviceReader, advicePage } from './advice.ts';
import { agentPage } from './agent.ts';
import { costPage } from './cost.ts';
import { mainPage } from './main.ts';
import { type Page, prose } from './page.ts';
import { problemPage } from './problem.ts';
import { worktreePage } from './worktree.ts';

/** Details are live, so their subject can go while they are open. */
export function pageOf(subject: Subject, shown: Shown, width: number, readAdvice: AdviceReader): Page {
  const { report, problems } = shown;
  const gone = (words: string): Page => ({ title: bold('Details'), lines: prose(words, width, DIM) });
  switch (subject.kind) {
    case 'main':
      return mainPage(report, width);
    case 'cost':
      return costPage(report, width);
    case 'advice':
      return advicePage(report, subject.agentId, width, readAdvice);
    case 'agent': {
      const agent = report.subagents.find((other) => keyOfAgent(other) === subject.key);
      return agent ? agentPage(shown, agent, width) : gone('This subagent is not part of the run now.');
    }
    case 'worktree': {
      const tree = report.worktrees.find((other) => keyOfWorktree(report, other) === subject.key);
      return tree ? worktreePage(report, tree, width) : gone('This worktree is not on disk now.');
    }
    case 'problem': {
      const problem = problems.find(({ key }) => key === subject.key);
      return problem ? problemPage(report, problem, width) : gone('This no longer stands.');
    }
  }
}
