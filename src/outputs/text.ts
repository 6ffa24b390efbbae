import type { Finding } from '../analysis/findings/finding.ts';
import type { Report } from '../analysis/report/report.ts';
import { projectName, statusInWords } from '../analysis/report/words.ts';
import { counted } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { type Quote, sectionsOf } from './report-sections.ts';
import * as summary from './report-summary.ts';

const INDENT = '  ';
const LABEL_WIDTH = 6;

const asItIs: Quote = (text = '') => text;

const headline = ([label, text]: summary.Headline) => `${label.padEnd(LABEL_WIDTH)} ${text}`;

const remarkLines = ([text, ...details]: summary.Remark) => [
  INDENT + text,
  ...details.map((detail) => INDENT + INDENT + detail),
];

export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines] : [];

export const findingLines = (findings: readonly Finding[]): string[] =>
  summary.findingRemarks(findings, asItIs).flatMap(remarkLines);

export function costLines(report: Report): string[] {
  const [total = '', ...asides] = summary.costHeadlines(report, asItIs).map(headline);
  return [total, ...table(summary.roleRows(report), INDENT), ...asides];
}

export function reportText(report: Report): string[] {
  const { session } = report;
  return [
    summary.joinParts(projectName(session.cwd), session.branch, session.title, statusInWords(session)),
    summary.joinParts(
      `session ${session.id ?? 'unknown'}`,
      session.clientVersion && `Claude Code ${session.clientVersion}`,
      session.damagedLines > 0 && counted(session.damagedLines, 'damaged line'),
    ),
    '',
    ...summary.stateHeadlines(report, asItIs).map(headline),
    ...costLines(report),
    ...sectionsOf(report, asItIs).flatMap(({ title, rows, notes = [] }) =>
      section(title, [...table(rows, INDENT), ...notes.map((note) => INDENT + note)]),
    ),
    ...section('Denied calls', summary.denialRemarks(report, asItIs).flatMap(remarkLines)),
    ...section('Findings', findingLines(report.findings)),
  ];
}
