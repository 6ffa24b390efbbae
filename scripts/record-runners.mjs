// Records what real runners print into fixtures/runners: record-runners.mjs NAME…, with those runners on the PATH.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PROJECTS } from './runners/projects.mjs';

/** Folders of the machine that records, in stack traces and the like. */
const INSTALLED = /\/[\w./@-]*\/(node_modules|lib|\.m2)\//g;

function record(command, files, result) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'shop')));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  const env = { ...process.env, MISE_TRUSTED_CONFIG_PATHS: folder };
  const { status, stdout } = spawnSync('sh', ['-c', `${command} 2>&1`], { cwd: folder, env, encoding: 'utf8' });
  fs.rmSync(folder, { recursive: true });
  return {
    command,
    result,
    exitCode: status,
    output: stdout
      .replaceAll(folder, '/home/dev/shop')
      .replaceAll(homedir(), '/home/dev')
      .replace(INSTALLED, '/usr/$1/'),
  };
}

fs.mkdirSync('fixtures/runners', { recursive: true });
for (const name of process.argv.slice(2)) {
  const { kind, command, empty, files } = PROJECTS[name];
  const runs = [record(command, files(false), 'passed'), record(command, files(true), 'failed')];
  if (empty) runs.push(record(empty, files(false), 'unknown'));
  fs.writeFileSync(`fixtures/runners/${name}.json`, `${JSON.stringify({ kind, runs }, null, 2)}\n`);
  console.log(name, ...runs.map(({ exitCode }) => exitCode));
}
