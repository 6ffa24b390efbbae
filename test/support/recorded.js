// The recorded cases' files as bytes, for tests that feed them to the pipeline in their own way.
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { SessionFacts } from '../../src/analysis/session/session-facts.ts';
import { readMeta } from '../../src/client/records/background-tasks.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { readFile, reportOfFacts } from './pipeline.js';
import { CASES, filesOfCase } from './scratch.js';

const bytesOf = (name, path) => fs.readFileSync(join(CASES, name, path));

function transcriptFiles(name, sessionId) {
  return filesOfCase(name)
    .filter((path) => path.includes(sessionId) && /\.(jsonl|meta\.json)$/.test(path))
    .map((path) => {
      const [, agentId, extension] = /^agent-(\w+)\.(.+)$/.exec(basename(path)) ?? [];
      const journal = path.endsWith('journal.jsonl');
      const role = agentId || journal ? { sessionId, agentId, journal } : {};
      return { content: bytesOf(name, path), role, isMeta: extension === 'meta.json' };
    });
}

/** One run of a case: its log, its files on disk, or both. */
export function run(name, logName, ...origins) {
  const log = { content: bytesOf(name, logName), role: {} };
  const { sessionId } = readFile(log.content, () => {});
  const files = origins.flatMap((origin) => (origin === 'log' ? log : transcriptFiles(name, sessionId)));
  return { title: `${name} (${origins.join(' and ')})`, sessionId, origin: origins[0], files };
}

export const RUNS = [
  ...['vat', 'nested', 'moved', 'killed'].flatMap((name) => [
    run(name, 'job.jsonl', 'transcript'),
    run(name, 'job.jsonl', 'log'),
    run(name, 'job.jsonl', 'log', 'transcript'),
  ]),
  run('vat-2.1.177', 'job.jsonl', 'log', 'transcript'),
  run('resumed', 'job-2.jsonl', 'transcript'),
  run('resumed', 'job-2.jsonl', 'log', 'transcript'),
  run('resumed', 'job-4.jsonl', 'transcript'),
];

export function reportOfRun(recorded, files = recorded.files, options = {}) {
  const facts = new SessionFacts();
  for (const { content, role, isMeta } of files) {
    if (isMeta) facts.add('transcript', role.sessionId, readMeta(JSON.parse(content), role.agentId, undefined));
    else readFile(content, facts.add, { ...role, abridgeFrom: options.abridgeFrom });
  }
  return reportOfFacts(facts, recorded, options);
}

export const jsonOfRun = (...args) => reportJson(reportOfRun(...args));

/** The run's files, with the lines of one of them changed. `pick` is any whole number. */
export function withLines({ files }, pick, change) {
  const logs = files.filter(({ isMeta }) => !isMeta);
  const chosen = logs[pick % logs.length];
  const lines = change(chosen.content.toString().trimEnd().split('\n'));
  return files.map((file) => (file === chosen ? { ...file, content: `${lines.join('\n')}\n` } : file));
}
