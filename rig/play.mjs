// Sets the stage for a scenario and hands it the means to run the client.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApi } from './api.mjs';
import { openControl } from './control.mjs';
import { makeHome, writeFiles } from './home.mjs';
import { isIsolated } from './isolate.mjs';
import { endProcessesWith } from './leftovers.mjs';
import { openTerminal } from './terminal.mjs';

/** Plays `scenario` with the client at `client`, in the new folder `out`. `programs` are put on its PATH by name. */
export async function play(scenario, { client, out: folder, programs }) {
  if (!isIsolated()) throw new Error('the client must not see the network: call isolate() first');
  const out = resolve(folder);
  const home = join(out, 'home');
  const api = await startApi(scenario);
  const { ledger, served } = api;
  const { project, scratch, env } = makeHome(home, scenario, {
    apiUrl: api.url,
    programs: { node: process.execPath, claude: client, ...programs },
  });
  const inProject = { cwd: project, env };
  const terminals = [];

  const sh = (command) => execFileSync('sh', ['-c', command], { ...inProject, encoding: 'utf8' });

  /** Runs `claude ARGS`; its output goes to NAME.jsonl and NAME.stderr as it is written. */
  async function headless(args, { name = 'job', killAfter = 180_000, killWhen } = {}) {
    const outputs = ['jsonl', 'stderr'].map((ending) => fs.openSync(join(out, `${name}.${ending}`), 'a'));
    const options = { ...inProject, stdio: ['ignore', ...outputs], timeout: killAfter, killSignal: 'SIGKILL' };
    const job = spawn('claude', args, options);
    for (const output of outputs) fs.closeSync(output);
    await Promise.all([once(job, 'exit'), killWhen?.then(() => job.kill('SIGKILL'))]);
  }

  /** Starts `claude ARGS` with more variables, and hands `drive` a function that puts control requests to it. */
  async function control(args, drive, moreEnv) {
    const { ask, close } = openControl(args, { cwd: project, env: { ...env, ...moreEnv } });
    const result = await drive(ask);
    await close();
    return result;
  }

  function terminal(command, size) {
    const opened = openTerminal(command, { socket: join(scratch, `tmux-${terminals.length}`), ...inProject, ...size });
    terminals.push(opened);
    return opened;
  }

  /** Opens the client's own interface and hands `drive` the keyboard. */
  async function interactive(args, drive) {
    const opened = terminal(['claude', ...args]);
    await drive(opened);
    await opened.close();
  }

  /** Keeps a copy of everything as it stands now, under moments/NAME. */
  function moment(name) {
    const to = join(out, 'moments', name);
    fs.cpSync(home, join(to, 'home'), { recursive: true, filter: (path) => path !== scratch });
    for (const log of fs.readdirSync(out).filter((file) => /\.(jsonl|stderr)$/.test(file)))
      fs.copyFileSync(join(out, log), join(to, log));
  }

  try {
    const actions = { headless, control, interactive, terminal, served, moment, sh, sleep };
    await scenario.play({ ...actions, home, project, out, env, ledger });
  } finally {
    await Promise.allSettled(terminals.map((opened) => opened.close()));
    // Not by its home, which whoever watches the run has too.
    endProcessesWith(`TMPDIR=${scratch}`);
    writeFiles(out, { 'ledger.json': ledger });
    api.close();
  }
}
