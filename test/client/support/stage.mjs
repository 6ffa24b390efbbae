// Plays a scenario in a scratch folder, with the built crewtop on the PATH beside the client.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { play } from '../../../rig/play.mjs';
import { waitFor } from '../../../rig/wait.mjs';

const numbersOf = (version) => version.split('.').reduce((sum, part) => sum * 10_000 + Number(part), 0);
export const clientIsBefore = (version) => numbersOf(process.env.CLIENT_VERSION) < numbersOf(version);

/** The client's interface is ready for a prompt. */
export const READY = /shortcuts|manual|❯/i;

/** Opens crewtop's screen, large enough to hide nothing, and waits for its first frame. */
export async function startScreen(rig, ...args) {
  const terminal = rig.terminal(['crewtop', ...args], { columns: 160, rows: 60 });
  await terminal.until(/\S/);
  return terminal;
}

/** Starts `command` with pipes for its output. Nothing here may block: the scripted API shares this thread. */
function start([program, ...args], options) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return {
    child,
    ended: once(child, 'close').then(([status]) => ({ status, ...output })),
    until: (pattern) =>
      waitFor(
        () => pattern.test(output.stdout),
        () => `never saw ${pattern} in:\n${output.stdout}${output.stderr}`,
      ),
  };
}

/** Runs `script` in place of the scenario's own `play`, and gives its result. A failure leaves the folder to look at. */
export async function onStage(scenario, script) {
  const out = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-')));
  let result;

  async function playScript(rig) {
    const background = (...command) => start(command, { cwd: rig.project, env: rig.env });
    const run = (...command) => background(...command).ended;
    async function crewtopJson(...args) {
      const { stdout, stderr } = await run('crewtop', ...args, '--json');
      if (!stdout) throw new Error(`crewtop ${args.join(' ')} printed nothing: ${stderr}`);
      return JSON.parse(stdout);
    }
    result = await script({ ...rig, background, run, crewtopJson });
  }

  try {
    const programs = { crewtop: 'dist/crewtop.js' };
    await play({ ...scenario, play: playScript }, { client: process.env.RIG_CLIENT, out, programs });
  } catch (error) {
    error.message += `\nThe run's files are in ${out}`;
    throw error;
  }
  fs.rmSync(out, { recursive: true });
  return result;
}
