// Whose text each string of a report is. crewtop's own sentences are public: what they quote has gone through `Show`.
import { replaceText, type TextMap } from '../../basics/private-text.ts';
import { EXCERPT_TEXT, MARK_TEXT, REPLY_TEXT } from '../../client/records/event-text.ts';
import { hideReason, type Privacy, replacementsFor } from './redact.ts';
import type { Report } from './report.ts';

const CALL = { tool: 'public', input: 'conversation' } as const;
const WHOLE_CALL = { ...CALL, subject: 'conversation' } as const;
const REPEATED_CALL = { ...WHOLE_CALL, error: 'conversation' } as const;
const TALLY = { tool: 'public', skill: 'name' } as const;
const USAGE_ROW = { agentType: 'public', branch: 'name', skill: 'name', billedAs: 'public' } as const;

const REPORT_TEXT: TextMap<Omit<Report, 'details' | 'prices'>> = {
  session: {
    title: 'conversation',
    opening: 'conversation',
    startCwd: 'name',
    cwd: 'name',
    branch: 'name',
    clientVersion: 'public',
    waitingFor: 'conversation',
    waitingOn: WHOLE_CALL,
    waitingCandidates: WHOLE_CALL,
    permissionMode: 'public',
    error: 'detail',
    stoppedFor: 'public',
    lastWords: 'conversation',
  },
  main: {
    work: {
      first: REPLY_TEXT,
      last: REPLY_TEXT,
      words: EXCERPT_TEXT,
      growth: { largestResults: CALL },
      resultsAfter: CALL,
    },
    changes: { from: 'public', to: 'public' },
    effort: 'public',
    largestResults: CALL,
    running: WHOLE_CALL,
    retry: { text: 'detail' },
  },
  downgrade: { from: 'public' },
  subagents: {
    type: 'public',
    description: 'conversation',
    brief: EXCERPT_TEXT,
    answer: EXCERPT_TEXT,
    effort: 'public',
    choice: { chain: { value: 'public', where: 'detail' } },
    worktreePath: 'name',
    workflow: 'public',
    current: { tool: 'public', summary: 'conversation' },
  },
  consultations: { error: 'detail', source: 'source' },
  books: { version: 'public', rows: USAGE_ROW, misses: USAGE_ROW, totals: { branch: 'name' } },
  cost: { gaps: 'public', charges: USAGE_ROW, cacheMisses: USAGE_ROW },
  whatIf: { flag: 'public', note: 'public' },
  planLimits: { window: 'public' },
  work: {
    tools: TALLY,
    skills: TALLY,
    tasks: { subject: 'conversation' },
    failedServers: { server: 'name', text: 'detail' },
    files: { path: 'detail' },
    shells: { command: 'conversation' },
    pullRequests: { url: 'detail' },
    failures: REPEATED_CALL,
    approvals: REPEATED_CALL,
  },
  trust: {
    checks: { command: 'conversation', tally: 'public' },
    risks: { input: 'conversation' },
    commits: { sha: 'public', subject: 'conversation' },
    startedAgents: { program: 'public' },
  },
  turns: { prompt: EXCERPT_TEXT, lastWords: EXCERPT_TEXT, files: 'detail' },
  loops: { ...CALL, error: 'conversation' },
  changes: { path: 'detail' },
  marks: MARK_TEXT,
  worktrees: {
    name: 'name',
    path: 'name',
    branch: 'name',
    unseenFiles: 'detail',
    unseenCommits: { hash: 'public', subject: 'detail' },
  },
  worktreesUnknown: 'public',
  denials: {
    ...WHOLE_CALL,
    feedback: 'conversation',
    why: 'public',
    fix: 'public',
    rule: 'public',
    file: 'public',
    ignoredRule: 'public',
  },
  whyItAsks: { why: 'public', rules: 'conversation' },
  findings: { key: 'public', code: 'public', message: 'public', evidence: 'public', fix: 'public' },
};

/** The report as it may be shown. */
export function withTextHidden(report: Report, privacy: Privacy): Report {
  const replacements = replacementsFor(privacy);
  if (!replacements) return report;
  const { details, prices, ...rest } = report;
  const hidden = replaceText(rest, REPORT_TEXT, replacements);
  // A subagent's worktree is named after that subagent's id, which is no secret.
  const worktrees = hidden.worktrees.map((tree) =>
    privacy.redact && tree.agentId ? { ...tree, name: `agent-${tree.agentId}` } : tree,
  );
  const session = { ...hidden.session, waitingFor: hideReason(report.session.waitingFor) };
  return { ...hidden, session, worktrees, details, prices };
}
