// The way from bytes to a report, in memory: no file, process or clock has a say.
import { findingsInProject } from '../../src/analysis/findings/index.ts';
import { buildReport } from '../../src/analysis/report/build-report.ts';
import { textFilter } from '../../src/analysis/report/redact.ts';
import { SessionFacts } from '../../src/analysis/session/session-facts.ts';
import { RecordScanner } from '../../src/client/parsing/scanner.ts';
import { RecordReader } from '../../src/client/records/reader.ts';
import { readDefinition } from '../../src/client/settings/definition.ts';
import { readSettings } from '../../src/client/settings/settings.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { jsonl, SESSION, START } from './records.js';

const FIVE_MINUTES = 300_000;

/** Feeds one file to `emit`. Its content is records, text or bytes, or else `{ chunks }`. */
export function readFile(content, emit, { abridgeFrom, ...role } = {}) {
  const reader = new RecordReader({ path: 'input', ...role }, emit);
  const scanner = new RecordScanner(reader, { abridgeFrom });
  for (const chunk of content.chunks ?? [Array.isArray(content) ? jsonl(content) : content]) {
    scanner.push(Buffer.from(chunk));
    scanner.pause();
  }
  scanner.end();
  reader.settle();
  return reader.state;
}

export function reportOfFacts(
  facts,
  { sessionId, origin = 'transcript' },
  { budget, redact, hideConversation, whatIf, ...surroundings } = {},
) {
  const defaults = { now: START + FIVE_MINUTES, presence: { kind: 'unknown' } };
  return buildReport(
    facts.evidence(sessionId, origin),
    { ...defaults, ...surroundings },
    { budget, redact, hideConversation, whatIf },
  );
}

/** `agents` holds subagents' files by id, and `disk` the transcript that a log is joined to. */
export function reportOf(content, { agents = {}, disk, abridgeFrom, ...options } = {}) {
  const facts = new SessionFacts();
  const state = readFile(content, facts.add, { abridgeFrom });
  if (disk) readFile(disk, facts.add);
  for (const [agentId, own] of Object.entries(agents)) readFile(own, facts.add, { sessionId: SESSION, agentId });
  return reportOfFacts(facts, state, options);
}

export const jsonOf = (content, options) => reportJson(reportOf(content, options));

export const only = (code, findings) => findings.filter((finding) => finding.code === code);

export const raisedInRun = (code, content, options) => only(code, reportOf(content, options).findings);

export const raisedInProject = (code, setup) =>
  only(code, findingsInProject({ workspace: workspaceOf(setup), show: textFilter(false) }));

const SETTINGS_PATHS = {
  managed: '/etc/claude-code/managed-settings.json',
  local: '.claude/settings.local.json',
  project: '.claude/settings.json',
  user: '~/.claude/settings.json',
};

/** A trusted project. Settings are given by scope, `agents` as the text of their files, and `git` in part. */
export function workspaceOf({ agents = [], git, ...rest } = {}) {
  const root = '/home/dev/shop';
  const clean = { checkout: root, uncommitted: [], ignored: [], commitTimes: [], unpushed: 0, worktrees: [] };
  return {
    folders: { start: root, home: '/home/dev', config: '/home/dev/.claude' },
    root,
    trusted: true,
    trustFile: '~/.claude.json',
    files: Object.entries(SETTINGS_PATHS)
      .filter(([scope]) => rest[scope])
      .map(([scope, path]) => ({ scope, path, folder: root, ...readSettings(JSON.stringify(rest[scope])) })),
    droppedFiles: [],
    definitions: agents
      .map((source) => readDefinition(source).definition)
      .map((agent) => ({ ...agent, path: `.claude/agents/${agent.name}.md` })),
    skippedDefinitions: [],
    git: git && { ...clean, ...git },
    ...Object.fromEntries(Object.entries(rest).filter(([key]) => !(key in SETTINGS_PATHS))),
  };
}

/** A main thread that launches one background subagent, which replies once and finishes. */
export function withSubagent(t, call, reply = {}, agentId = 'a1') {
  const agent = t.subagent(agentId);
  const opening = [t.call(call), t.launched(call.id, agentId)];
  const own = [agent.prompt(call.input.prompt), agent.reply(reply)];
  return { main: [...opening, t.finished(agentId), t.reply()], agents: { [agentId]: own } };
}
