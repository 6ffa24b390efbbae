import { clock } from '../../basics/figures.ts';
import type { Report } from '../../report/report.ts';
import type { Trouble } from '../../report/troubles.ts';
import { whoIs } from '../../report/words.ts';
import { BOLD, bold, dim, dotted, line } from '../draw/line.ts';
import { markOfTrouble } from '../panes/warnings.ts';
import { type Page, prose, section } from './page.ts';

const TITLES = { error: 'Error', warning: 'Warning', info: 'Note', denial: 'Denied call' };

export function troublePage(report: Report, trouble: Trouble, width: number): Page {
  const { kind, code = '', message, evidence, fix, agentId, at } = trouble;
  const occasion = [agentId ? whoIs(report, agentId) : '', at ? clock(at) : ''];
  return {
    title: dotted(line(markOfTrouble(trouble), ' ', bold(TITLES[kind])), dim(code), ...occasion.map(dim)),
    lines: [
      ...prose(message, width, BOLD),
      ...section('Evidence', width, (room) => prose(evidence, room)),
      ...section('Fix', width, (room) => prose(fix, room)),
    ],
  };
}
