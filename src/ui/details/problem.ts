import { clock } from '../../basics/figures.ts';
import type { Problem } from '../../report/problems.ts';
import type { Report } from '../../report/report.ts';
import { whoIs } from '../../report/words.ts';
import { BOLD, bold, dim, dotted, line } from '../draw/line.ts';
import { markOfProblem } from '../panes/warnings.ts';
import { type Page, prose, section } from './page.ts';

const TITLES = { error: 'Error', warning: 'Warning', info: 'Note', denial: 'Denied call' };

export function problemPage(report: Report, problem: Problem, width: number): Page {
  const { kind, code = '', message, evidence, fix, agentId, at } = problem;
  const occasion = [agentId ? whoIs(report, agentId) : '', at ? clock(at) : ''];
  return {
    title: dotted(line(markOfProblem(problem), ' ', bold(TITLES[kind])), dim(code), ...occasion.map(dim)),
    lines: [
      ...prose(message, width, BOLD),
      ...section('Evidence', width, (room) => prose(evidence, room)),
      ...section('Fix', width, (room) => prose(fix, room)),
    ],
  };
}
