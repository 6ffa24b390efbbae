// Records the demos with the rig: RIG_CLIENT=path/to/claude npm run record:demos [-- NAME...]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_NAMES, demoRecording } from '../src/commands/demo/demo.ts';
import { reportJson } from '../src/outputs/json.ts';
import { clientHome } from '../src/runtime/sources/client-home.ts';
import { presenceOf, readRegistry } from '../src/runtime/sources/registry.ts';
import { askGit } from '../src/runtime/workspace/git.ts';
import { readSetup } from '../src/runtime/workspace/setup.ts';
import { slimLines } from './demos/slim.mjs';

const LOOK_EVERY_MS = 100;

const homeOf = (run) => clientHome({ HOME: join(run, 'home'), CREWTOP_MANAGED_DIR: join(run, 'managed') });
/** Moves paths to where `rig/pack.mjs` puts them. */
const portable = (value, run) => JSON.parse(JSON.stringify(value).replaceAll(join(run, 'home'), '/home/dev'));

const isJob = (run) => fs.existsSync(join(run, 'job.jsonl'));

/** Plays the scenario, and returns the project and the client as the monitor would have seen them at each change. */
async function play(name, run) {
  const project = join(run, 'home/shop');
  const snapshots = [];
  async function look() {
    const clients = isJob(run) ? [] : readRegistry(homeOf(run)).filter(({ alive, status }) => alive && status);
    // A session in the client's interface is kept as it stood at the scenario's moment `last`.
    if (!isJob(run) && (clients.length === 0 || fs.existsSync(join(run, 'moments/last')))) return;
    const presence = clients[0] && presenceOf(clients[0].sessionId, clients);
    const workspace = { ...readSetup(project, homeOf(run)), ...(await askGit(project)) };
    const last = snapshots.at(-1);
    const isNew = JSON.stringify([workspace, presence]) !== JSON.stringify([last?.workspace, last?.presence]);
    if (isNew && workspace.git) snapshots.push({ at: Date.now(), workspace, presence });
  }

  const rig = spawn(process.execPath, ['rig/run.mjs', `rig/scenarios/demo-${name}.mjs`, run], { stdio: 'inherit' });
  while (rig.exitCode === null && rig.signalCode === null) {
    await look();
    await sleep(LOOK_EVERY_MS);
  }
  assert.equal(rig.exitCode, 0, `the rig could not play ${name}`);
  await look();
  return snapshots;
}

/** Lays a packed run out as a demo, with each file of records put through `filter`. */
function layOut(packed, snapshots, folder, filter) {
  const put = (path, text) => {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  };
  const transcripts = join(packed, 'home/dot-claude/projects/-home-dev-shop');
  for (const path of fs.readdirSync(transcripts, { recursive: true }).filter((file) => /\.jsonl?$/.test(file))) {
    const text = fs.readFileSync(join(transcripts, path), 'utf8');
    put(join('projects/shop', path), path.endsWith('.jsonl') ? filter(text) : text);
  }
  if (isJob(packed)) put('job.jsonl', filter(fs.readFileSync(join(packed, 'job.jsonl'), 'utf8')));
  put('workspace.json', `[\n${snapshots.map(JSON.stringify).join(',\n')}\n]\n`);
}

/** Slimming must change nothing that crewtop reports, but for what it shares out by the size of a text. */
function figuresOf({ frameAt, length }) {
  const json = reportJson(frameAt(length).report);
  return { ...json, main: { ...json.main, contextParts: undefined, largestResults: undefined } };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : DEMO_NAMES;
if (!process.env.RIG_CLIENT || names.some((name) => !DEMO_NAMES.includes(name))) {
  console.error(`usage: RIG_CLIENT=path/to/claude npm run record:demos [-- ${DEMO_NAMES.join(' | ')}]`);
  process.exit(2);
}
for (const name of names) {
  const run = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-demo-')));
  const [packed, whole, demos] = ['packed', 'whole', 'demo'].map((folder) => join(run, folder));
  const snapshots = portable(await play(name, run), run);
  execFileSync(process.execPath, ['rig/pack.mjs', run, packed, ...(isJob(run) ? [] : ['last'])]);
  layOut(packed, snapshots, join(whole, name), (text) => text);
  layOut(packed, snapshots, join(demos, name), slimLines);
  const recording = demoRecording(name, demos);
  assert.deepEqual(figuresOf(recording), figuresOf(demoRecording(name, whole)));
  fs.rmSync(join('demo', name), { recursive: true, force: true });
  fs.cpSync(join(demos, name), join('demo', name), { recursive: true });
  fs.rmSync(run, { recursive: true });
  console.log(`demo/${name}: ${Math.round(recording.length / 1000)} s`);
}
