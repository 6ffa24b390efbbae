import { HIDDEN } from '../analysis/report/redact.ts';
import type { Report } from '../analysis/report/report.ts';
import { statusInWords } from '../analysis/report/words.ts';
import { counted } from '../basics/figures.ts';
import * as markup from './markup.ts';
import { type Quote, type ReportSection, sectionsOf } from './report-sections.ts';
import * as summary from './report-summary.ts';

const quote: Quote = (text) => (text === HIDDEN ? '' : markup.code(text?.replaceAll(`(${HIDDEN})`, '')));

const headline = ([label, text]: summary.Headline) => `- **${label}:** ${text}`;

const remarkLines = ([text, ...details]: summary.Remark) => [`- ${text}`, ...details.map((detail) => `  - ${detail}`)];

/** A column whose text is all hidden is left out. */
function sectionLines({ title, header, rows, notes = [] }: ReportSection): string[] {
  const isFilled = header.map((_, column) => rows.some((row) => row[column]));
  const filled = (cells: readonly string[]) => cells.filter((_, column) => isFilled[column]);
  const table = markup.grid(filled(header), rows.map(filled));
  return markup.underHeading(title, [...table, ...notes.flatMap((note) => ['', note])]);
}

export function reportMarkdown(report: Report): string[] {
  const { session } = report;
  const isConversationLeftOut = report.hidesConversation && !report.redacted;
  return [
    `## Claude Code run: ${statusInWords({ ...session, waitingFor: undefined })} ${quote(session.title)}`.trimEnd(),
    '',
    ...(session.branch && !report.redacted ? [headline(['Branch', quote(session.branch)])] : []),
    ...[...summary.stateHeadlines(report, quote), ...summary.costHeadlines(report, quote)].map(headline),
    ...(session.damagedLines > 0 ? [headline(['Input', counted(session.damagedLines, 'damaged line')])] : []),
    '',
    ...markup.grid(['Role', 'Cost', 'Share'], summary.roleRows(report)),
    ...sectionsOf(report, quote).flatMap(sectionLines),
    ...markup.underHeading('Denied calls', summary.denialRemarks(report, quote).flatMap(remarkLines)),
    ...markup.underHeading('Findings', summary.findingRemarks(report.findings, quote).flatMap(remarkLines)),
    ...(isConversationLeftOut
      ? ['', '_Prompts, replies and commands are left out. `--show-input` includes them._']
      : []),
  ];
}
