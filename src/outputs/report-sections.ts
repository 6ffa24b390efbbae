// The lists of a report, which the text and the Markdown both draw.
import type { Report } from '../analysis/report/report.ts';
import { agentTree } from '../analysis/report/tree.ts';
import * as words from '../analysis/report/words.ts';
import { clock, markedDollars } from '../basics/figures.ts';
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

const shortened = ({ rows, ...section }: ReportSection): ReportSection => ({
  ...section,
  rows: rows.slice(0, MOST_LISTED),
  notes: rows.length > MOST_LISTED ? [`And ${rows.length - MOST_LISTED} more.`] : [],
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

const SECTIONS = [subagents, consultations, tasks, files, shells, pullRequests, failures, worktrees];

export const sectionsOf = (report: Report, quote: Quote): ReportSection[] =>
  SECTIONS.map((sectionOf) => sectionOf(report, quote)).filter(({ rows }) => rows.length > 0);
