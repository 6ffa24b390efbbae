#!/usr/bin/env node
// Turns a rig run (or one of its moments) into a portable case folder: pack.mjs RUN_DIR NEW_DIR [MOMENT]
// Paths move to /home/dev, a leading dot becomes "dot-", and the client's own prompt texts are left out.
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const [run, to, moment] = process.argv.slice(2);
if (!run || !to) {
  console.error('usage: rig/pack.mjs RUN_DIR NEW_DIR [MOMENT]');
  process.exit(2);
}

const home = join(resolve(run), 'home');
const from = moment ? join(run, 'moments', moment) : run;
const slug = (path) => path.replace(/[^a-zA-Z0-9]/g, '-');
const portable = (text) => text.replaceAll(home, '/home/dev').replaceAll(slug(home), '-home-dev');

const KEPT =
  /^([\w-]+\.(jsonl|stderr|json)|home\/\.claude\.json|home\/\.claude\/(settings\.json|projects\/.+\.jsonl?|sessions\/\d+\.json)|home\/shop\/.+)$/;
const DROPPED = /\/\.git(\/|$)|\/worktrees\/|__pycache__/;
const PROMPT_RECORDS = new Set(['api-request-shape', 'api-request-blob']);
const PROMPT_KEYS = new Set(['rendered', 'renderedInHumanTurn']);
const SIGNAL_ATTACHMENTS = new Set(['queued_command', 'model', 'environment', 'session_context']);

const omitted = (value) => `[${JSON.stringify(value).length} characters left out]`;
const withoutProse = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, JSON.stringify(value).length > 160 ? omitted(value) : value]),
  );

function slimLine(line) {
  const record = JSON.parse(line);
  if (PROMPT_RECORDS.has(record.type)) return JSON.stringify(withoutProse(record));
  if (record.attachment && !SIGNAL_ATTACHMENTS.has(record.attachment.type))
    record.attachment = withoutProse(record.attachment);
  if (record.attachment?.snapshot) record.attachment.snapshot.osVersion = 'Linux';
  for (const key of Object.keys(record)) if (PROMPT_KEYS.has(key)) delete record[key];
  return JSON.stringify(record);
}

function slim(path, text) {
  if (path.endsWith('.jsonl'))
    return text
      .split('\n')
      .map((line) => line && slimLine(line))
      .join('\n');
  if (path === 'home/.claude.json') {
    const projects = Object.entries(JSON.parse(text).projects ?? {}).map(([key, { hasTrustDialogAccepted }]) => [
      key,
      { hasTrustDialogAccepted },
    ]);
    return JSON.stringify({ projects: Object.fromEntries(projects) });
  }
  if (path.includes('/sessions/')) return JSON.stringify({ ...JSON.parse(text), pidDomain: undefined });
  return text;
}

for (const path of fs.readdirSync(from, { recursive: true })) {
  const source = join(from, path);
  if (!KEPT.test(path) || DROPPED.test(path) || !fs.statSync(source).isFile() || fs.statSync(source).size === 0)
    continue;
  const target = join(to, portable(path).replace(/(^|\/)\./g, '$1dot-'));
  fs.mkdirSync(dirname(target), { recursive: true });
  fs.writeFileSync(target, portable(slim(path, fs.readFileSync(source, 'utf8'))));
}
