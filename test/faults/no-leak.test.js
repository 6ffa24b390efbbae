// Secrets are planted in every text of recorded runs, and looked for in every output. A new field or command is found by itself.
import fs from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { fingerprint } from '../../src/basics/plain.ts';
import { withDefaults } from '../../src/commands/flags/defaults.ts';
import { defineCommands } from '../../src/commands/program.ts';
import { RUNS, reportOfRun, run } from '../support/recorded.js';
import { layCase } from '../support/scratch.js';
import { leaksIn, SECRETS } from '../support/secrets.js';

/** What tells a record's kind, time or place, and holds no text. */
const STRUCTURE =
  /(^|_)(type|subtype|role|status|state|stop_reason|timestamp|version|cwd|id|uuid)$|(Id|Uuid|[mM]odel)$/;
const isToolName = (holder, key) => key === 'name' && /tool_use$/.test(holder.type);

/** Equal texts stay equal, and over all texts and shifts each kind of secret is used. */
const planted = (json, shift) =>
  JSON.stringify(JSON.parse(json), function plant(key, value) {
    if (typeof value !== 'string' || STRUCTURE.test(key) || isToolName(this, key)) return value;
    return `${value} ${SECRETS[(fingerprint(value) + shift) % SECRETS.length].text}`;
  });

const plantedLines = (content, shift) => `${content}`.replace(/^\{.*\}$/gm, (line) => planted(line, shift));

const withMaps = (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value);
const CHORES = [run('chores', 'job.jsonl', 'transcript'), run('chores', 'job.jsonl', 'log')];

test.each([...CHORES, ...RUNS])('no secret enters the report of $title', (recorded) => {
  for (const shift of [0, 7, 14]) {
    const files = recorded.files.map((file) => ({ ...file, content: plantedLines(file.content, shift) }));
    const report = reportOfRun(recorded, files);
    const all = JSON.stringify([report, activityOf(report)], withMaps);
    expect(all).toContain('[secret]');
    expect(leaksIn(all)).toEqual([]);
  }
});

const RULES = ['--succeeded', '--no-denials', '--no-loops'];

/** What a command needs beside its switches, where that is not just the log. */
const ARGUMENTS = {
  guard: (log) => [log, ...RULES],
  run: (log) => [...RULES, '--', 'cat', log],
  replay: (log) => [log, '--speed', '10000'],
  demo: () => ['--speed', '10000'],
  sessions: () => ['e'],
};

function callsOf(command, name) {
  const takesTarget = command.registeredArguments.some((argument) => /target/.test(argument.name()));
  const argumentsFor = ARGUMENTS[name] ?? ((log) => (takesTarget ? [log] : []));
  // A negation only restores the default.
  const isSwitch = ({ required, optional, negate }) => !required && !optional && !negate;
  const switches = command.options.filter(isSwitch).map(({ long }) => long);
  const showing = switches.filter((flag) => flag === '--show-input');
  return [[], ...switches.map((flag) => [flag, ...showing])].map((flags) => ({
    title: ['crewtop', name, ...flags].join(' '),
    args: (log) => [...(name ? [name] : []), ...flags, ...argumentsFor(log)],
  }));
}

const program = new Command('crewtop').enablePositionalOptions();
defineCommands(program);
withDefaults(program);
const CALLS = [
  ...callsOf(program, ''),
  ...program.commands.flatMap((command) => callsOf(command, command.name())),
  { title: 'a cast', args: (log) => ['replay', log, '--show-input', '--cast', 'run.cast'] },
  { title: 'an alert', args: (log) => ['run', '--on-alert', 'cat >> alerts', '--', 'sh', '-c', `cat ${log}; exit 1`] },
  { title: 'a summary', args: (log) => ['run', ...RULES, '--show-input', '--summary', 'summary.md', '--', 'cat', log] },
];

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile());

describe.concurrent('no secret is printed or saved by', () => {
  for (const [shift, { title, args }] of CALLS.entries()) {
    test(title, async ({ expect, onTestFinished }) => {
      const home = layCase('chores', { onTestFinished });
      home.write('.claude/settings.local.json', {
        permissions: { allow: SECRETS.map(({ text }) => `Write(${text})`) },
      });
      const inputs = new Set(filesUnder(home.root));
      for (const path of inputs) {
        if (path.endsWith('.jsonl')) fs.writeFileSync(path, plantedLines(fs.readFileSync(path), shift));
      }
      const { stdout, stderr } = await home.run(args(join(home.root, 'job.jsonl')));
      const saved = filesUnder(home.root).filter((path) => !inputs.has(path));
      const all = [stdout, stderr, ...saved.map((path) => fs.readFileSync(path, 'utf8'))].join('\n');
      expect(stdout + stderr + saved).not.toMatch(/^$|unknown option|missing required|a bug in crewtop/);
      expect(leaksIn(all)).toEqual([]);
    });
  }
});
