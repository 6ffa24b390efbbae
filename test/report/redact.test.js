import { expect, test } from 'vitest';
import { judge } from '../../src/analysis/guard/judge.ts';
import { hideReason, textFilter } from '../../src/analysis/report/redact.ts';
import { diagnose, diagnosisJson, diagnosisText } from '../../src/outputs/doctor.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { reportMarkdown } from '../../src/outputs/markdown.ts';
import { reportText } from '../../src/outputs/text.ts';
import { tickerEntriesOf } from '../../src/outputs/ticker-entries.ts';
import { markedReport, markedWorkspace } from '../support/marked-run.js';

const MARK = 'hunter2';
const report = (redact) => markedReport(MARK, { redact });
const diagnosis = (redact) => diagnose(markedWorkspace(MARK), [], textFilter(redact));

const OUTPUTS = {
  JSON: (redact) => reportJson(report(redact)),
  text: (redact) => reportText(report(redact)),
  'Markdown with --show-input': (redact) => reportMarkdown(report(redact), true),
  'the plain lines of a live run': (redact) => tickerEntriesOf(report(redact)).map(({ text }) => text),
  guard: (redact) => judge(report(redact), { succeeded: true, noDenials: true }),
  "doctor's JSON": (redact) => diagnosisJson(diagnosis(redact)),
  "doctor's text": (redact) => diagnosisText(diagnosis(redact), textFilter(redact)),
  // A finding's key only tells it from others, and is never shown.
  'all that a screen is given': (redact) => ({
    ...report(redact),
    findings: report(redact).findings.map(({ key: _, ...shown }) => shown),
  }),
};

test.each(Object.keys(OUTPUTS))('%s holds no title, path, command, description or error text', (name) => {
  const marked = (redact) => JSON.stringify(OUTPUTS[name](redact)).match(new RegExp(`.{0,60}${MARK}`, 'g'));
  expect(marked(false)).not.toBeNull();
  expect(marked(true)).toBeNull();
});

test('models, agent types, figures and findings are kept', () => {
  const kept = ({ main, cost, advisor, subagents, worktrees, denials, findings }) => ({
    main,
    cost,
    advisor,
    subagents: subagents.map(({ description: _, brief: __, ...rest }) => rest),
    worktrees: worktrees.map(({ unseenFiles, unseenCommits }) => [unseenFiles.length, unseenCommits]),
    denials: denials.map(({ tool, cause }) => [tool, cause]),
    findings: findings.map(({ code, severity }) => [code, severity]),
  });
  expect(kept(reportJson(report(true)))).toEqual(kept(reportJson(report(false))));
});

test("the client's stock reason for waiting is kept", () => {
  expect(hideReason('permission prompt')).toBe('permission prompt');
});
