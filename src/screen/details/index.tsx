import { activityOf, callById } from '../../analysis/report/activity.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { keyOfAgent, keyOfFile, keyOfWorktree, type Subject } from '../shown.ts';
import { bold, DIM } from '../text/line.ts';
import type { RunViewProps } from '../view-props.ts';
import { AdviceDetails } from './advice.tsx';
import { AgentDetails } from './agent.tsx';
import { CostDetails } from './cost.tsx';
import { EntryDetails } from './entry.tsx';
import { FileDetails } from './file.tsx';
import { MainDetails } from './main.tsx';
import { ProblemDetails } from './problem.tsx';
import { ToolDetails } from './tools.tsx';
import { AnswerDetails, TurnDetails } from './turn.tsx';
import { WorkDetails } from './work.tsx';
import { WorktreeDetails } from './worktree.tsx';

/** The page for a subject. Details are live, so the subject can go while they are open. */
export function DetailsPage({ subject, ...props }: RunViewProps & { readonly subject: Subject }) {
  const { report, problems } = props.shown;
  const gone = (words: string) => (
    <Page title={bold('Details')} size={props.size}>
      <Paragraph text={words} style={DIM} />
    </Page>
  );
  switch (subject.kind) {
    case 'main':
      return <MainDetails {...props} />;
    case 'cost':
      return <CostDetails {...props} />;
    case 'tools':
      return <ToolDetails {...props} />;
    case 'work':
      return <WorkDetails {...props} />;
    case 'entry':
    case 'call': {
      const entry =
        subject.kind === 'call'
          ? callById(report, subject.key)
          : activityOf(report).findLast(({ key, callId }) => key === subject.key || callId === subject.key);
      return entry ? <EntryDetails {...props} entry={entry} /> : gone('This is not part of the run now.');
    }
    case 'file': {
      const file = report.work.files.find((other, index) => keyOfFile(report, other, index) === subject.key);
      return file ? <FileDetails {...props} file={file} /> : gone('This file is not part of the run now.');
    }
    case 'turn':
    case 'answer': {
      const turn = report.turns.find(({ id }) => id === subject.key);
      const TurnPage = subject.kind === 'turn' ? TurnDetails : AnswerDetails;
      return turn ? <TurnPage {...props} turn={turn} /> : gone('This turn is not part of the run now.');
    }
    case 'advice':
      return <AdviceDetails {...props} agentId={subject.agentId} />;
    case 'agent': {
      const agent = report.subagents.find((other) => keyOfAgent(other) === subject.key);
      return agent ? <AgentDetails {...props} agent={agent} /> : gone('This subagent is not part of the run now.');
    }
    case 'worktree': {
      const tree = report.worktrees.find((other) => keyOfWorktree(report, other) === subject.key);
      return tree ? <WorktreeDetails {...props} tree={tree} /> : gone('This worktree is not on disk now.');
    }
    case 'problem': {
      const problem = problems.find(({ key }) => key === subject.key);
      return problem ? <ProblemDetails {...props} problem={problem} /> : gone('This no longer stands.');
    }
  }
}
