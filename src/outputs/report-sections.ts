// The lists of a report, which the text and the Markdown both draw.
import type { Report } from '../analysis/report/report.ts';
import { CHECKED_WORDS, RISK_WORDS } from '../analysis/report/result-words.ts';
import { agentTree } from '../analysis/report/tree.ts';
import * as words from '../analysis/report/words.ts';
import { clock, counted, markedDollars } from '../basics/figures.ts';
import { cut } from '../basics/width.ts';
import { SOURCE_IN_WORDS } from '../client/settings/model-choice.ts';

/** Marks someone else's text, in a form that needs it marked. */
export type Quote = (text: string | undefined) => string;

export interface ReportSection {
  readonly title: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  readonly notes?: readonly string[];
}

type SectionOf = (report: Report, quote: Quote) => ReportSection;

/** A CI summary has a limit of size, and a longer list is in the JSON. */
const MOST_LISTED = 30;
const PROMPT_WIDTH = 80;

const STANDING_IN_WORDS = { current: '', replaced: '', stale: 'before the last edit', elsewhere: 'on other code' };

const shortened = ({ rows, ...section }: ReportSection): ReportSection => ({
  ...section,
  rows: rows.slice(0, MOST_LISTED),
  notes: rows.length > MOST_LISTED ? [`And ${rows.length - MOST_LISTED} more.`] : [],
});

/** Those that a later check replaced say nothing of the result. */
const checks: SectionOf = ({ trust }, quote) =>
  shortened({
    title: 'Checks',
    header: ['Result', 'Kind', 'Command', 'Note'],
    rows: trust.checks
      .filter(({ standing }) => standing !== 'replaced')
      .toReversed()
      .map(({ result, kind, command, tally, standing }) => [
        result,
        kind,
        quote(command),
        [quote(tally), STANDING_IN_WORDS[standing]].filter(Boolean).join(', '),
      ]),
  });

const risks: SectionOf = (report, quote) =>
  shortened({
    title: 'Worth a look',
    header: ['Who', 'What', 'Call'],
    rows: report.trust.risks.map(({ agentId, kind, input }) => [
      quote(words.whoIs(report, agentId)),
      RISK_WORDS[kind],
      quote(input),
    ]),
  });

const commits: SectionOf = ({ trust }, quote) =>
  shortened({
    title: 'Commits',
    header: ['Time', 'Commit', 'Subject'],
    rows: trust.commits.map(({ at, sha, subject }) => [clock(at), quote(sha), quote(subject)]),
  });

/** One turn is the whole run, which the headlines have told. */
const turns: SectionOf = (report, quote) =>
  shortened({
    title: 'Turns, the latest first',
    header: ['Time', 'Cost', 'Calls', 'Files', 'Checks', 'Prompt'],
    rows: (report.turns.length > 1 ? report.turns : [])
      .toReversed()
      .map((turn) => [
        turn.at ? clock(turn.at) : '',
        words.partOfCost(report, turn.costUsd),
        counted(turn.calls, 'call'),
        turn.files.length > 0 ? counted(turn.files.length, 'file') : '',
        turn.checked === 'none' ? '' : CHECKED_WORDS[turn.checked],
        quote(cut(turn.prompt.text, PROMPT_WIDTH)),
      ]),
  });

const subagents: SectionOf = (report, quote) => ({
  title: 'Subagents',
  header: ['Type', 'Status', 'Model', 'Why that model', 'Cost', 'Task'],
  rows: agentTree(report.subagents).map(({ agent, depth }) => [
    '↳ '.repeat(Math.min(depth, words.DEEPEST_INDENT)) + quote(agent.type ?? 'subagent'),
    agent.status,
    quote(words.modelName(agent.model)),
    SOURCE_IN_WORDS[agent.choice.source],
    words.agentCost(agent),
    quote(agent.description),
  ]),
});

const consultations: SectionOf = (report, quote) => ({
  title: `Advisor: ${words.consultationsInWords(report)}`,
  header: ['Time', 'Who asked', 'Model', 'Cost', 'Advice'],
  rows: report.consultations.map((asked) => [
    clock(asked.at),
    quote(words.whoIs(report, asked.agentId)),
    quote(words.modelName(asked.model)),
    markedDollars(asked.usd ?? null, 'reported'),
    quote(words.outcomeInWords(asked)),
  ]),
});

const tasks: SectionOf = ({ work }, quote) =>
  shortened({
    title: 'Tasks',
    header: ['Status', 'Task'],
    rows: work.tasks.map(({ status, subject }) => [status.replace('_', ' '), quote(subject)]),
  });

const files: SectionOf = ({ work }, quote) =>
  shortened({
    title: 'Files changed',
    header: ['File', 'Lines'],
    rows: work.files.map((file) => [quote(file.path), words.linesInWords(file)]),
  });

const shells: SectionOf = ({ work }, quote) =>
  shortened({
    title: 'Background commands',
    header: ['Status', 'Command'],
    rows: work.shells.map((shell) => [words.shellInWords(shell), quote(shell.command)]),
  });

const pullRequests: SectionOf = ({ work }, quote) =>
  shortened({
    title: 'Pull requests',
    header: ['Number', 'Address'],
    rows: work.pullRequests.map(({ number, url }) => [quote(`#${number}`), quote(url)]),
  });

const failures: SectionOf = (report, quote) =>
  shortened({
    title: 'Failed calls',
    header: ['Who', 'Times', 'Call', 'Last error'],
    rows: report.work.failures
      .toReversed()
      .map((call) => [
        quote(words.whoIs(report, call.agentId)),
        `${call.times}×`,
        quote(words.callInWords(call)),
        quote(call.error),
      ]),
  });

const worktrees: SectionOf = (report, quote) => ({
  title: 'Worktrees',
  header: ['Name', 'Owner', 'State'],
  rows: report.worktrees.map((tree) => [
    quote(tree.name),
    tree.agentId ? quote(words.whoIs(report, tree.agentId)) : '',
    quote(words.blindSpotInWords(tree)),
  ]),
});

const SECTIONS = [
  checks,
  risks,
  turns,
  subagents,
  consultations,
  tasks,
  files,
  commits,
  shells,
  pullRequests,
  failures,
  worktrees,
];

export const sectionsOf = (report: Report, quote: Quote): ReportSection[] =>
  SECTIONS.map((sectionOf) => sectionOf(report, quote)).filter(({ rows }) => rows.length > 0);
