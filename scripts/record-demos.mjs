// Records the demos with the rig: RIG_CLIENT=path/to/claude npm run record:demos [-- NAME...]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_NAMES, demoRecording } from '../src/demo/demo.ts';
import { reportOnce } from '../src/monitor/once.ts';
import { reportJson } from '../src/output/json.ts';
import { clientHome } from '../src/sources/client-home.ts';
import { askGit } from '../src/workspace/git.ts';
import { readSetup } from '../src/workspace/setup.ts';
import { slimLines } from './demos/slim.mjs';

const LOOK_EVERY_MS = 100;

const homeOf = (run) => clientHome({ HOME: join(run, 'home'), CREWTOP_MANAGED_DIR: join(run, 'managed') });
/** Moves paths to where `rig/pack.mjs` puts them. */
const portable = (value, run) => JSON.parse(JSON.stringify(value).replaceAll(join(run, 'home'), '/home/dev'));

/** Plays the scenario, and returns the project as the monitor would have seen it at each change. */
async function play(name, run) {
  const project = join(run, 'home/shop');
  const snapshots = [];
  async function look() {
    const workspace = { ...readSetup(project, homeOf(run)), ...(await askGit(project)) };
    const isNew = JSON.stringify(workspace) !== JSON.stringify(snapshots.at(-1)?.workspace);
    if (isNew && workspace.git) snapshots.push({ at: Date.now(), workspace });
  }

  const rig = spawn(process.execPath, ['rig/run.mjs', `rig/scenarios/demo-${name}.mjs`, run], { stdio: 'inherit' });
  while (rig.exitCode === null && rig.signalCode === null) {
    if (fs.existsSync(join(run, 'job.jsonl'))) await look();
    await sleep(LOOK_EVERY_MS);
  }
  assert.equal(rig.exitCode, 0, `the rig could not play ${name}`);
  await look();
  return snapshots;
}

function pack(run, snapshots, folder) {
  const packed = join(run, 'packed');
  execFileSync(process.execPath, ['rig/pack.mjs', run, packed]);
  const put = (path, text) => {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  };
  const transcripts = join(packed, 'home/dot-claude/projects/-home-dev-shop');
  for (const path of fs.readdirSync(transcripts, { recursive: true }).filter((file) => /\.jsonl?$/.test(file))) {
    const text = fs.readFileSync(join(transcripts, path), 'utf8');
    put(join('projects/shop', path), path.endsWith('.jsonl') ? slimLines(text) : text);
  }
  put('job.jsonl', slimLines(fs.readFileSync(join(packed, 'job.jsonl'), 'utf8')));
  put('workspace.json', `[\n${portable(snapshots, run).map(JSON.stringify).join(',\n')}\n]\n`);
}

/** Slimming must change nothing that crewtop reports. */
async function verify(name, run, demos) {
  const whole = await reportOnce(join(run, 'job.jsonl'), { home: homeOf(run) });
  const recording = demoRecording(name, demos);
  const [slim, expected] = [recording.frameAt(recording.length).report, whole].map((one) =>
    portable(reportJson(one), run),
  );
  assert.deepEqual(slim, expected);
  return recording;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : DEMO_NAMES;
if (!process.env.RIG_CLIENT || names.some((name) => !DEMO_NAMES.includes(name))) {
  console.error(`usage: RIG_CLIENT=path/to/claude npm run record:demos [-- ${DEMO_NAMES.join(' | ')}]`);
  process.exit(2);
}
for (const name of names) {
  const run = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-demo-')));
  const demos = join(run, 'demo');
  pack(run, await play(name, run), join(demos, name));
  const { length } = await verify(name, run, demos);
  fs.rmSync(join('demo', name), { recursive: true, force: true });
  fs.cpSync(join(demos, name), join('demo', name), { recursive: true });
  fs.rmSync(run, { recursive: true });
  console.log(`demo/${name}: ${Math.round(length / 1000)} s`);
}
