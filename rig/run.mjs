#!/usr/bin/env node
// Plays a scenario through the real Claude Code client, offline. See README.md.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { startApi } from './api.mjs';

const [scenarioFile, outDir] = process.argv.slice(2);
const client = process.env.RIG_CLIENT && resolve(process.env.RIG_CLIENT);
if (!scenarioFile || !outDir || !client) {
  console.error('usage: RIG_CLIENT=path/to/claude run.mjs SCENARIO.mjs NEW_DIR');
  process.exit(2);
}

// Start again in a network namespace that holds only loopback, so the client can reach nothing but the stand-in.
if (!process.env.RIG_ISOLATED) {
  const flags = process.getuid() === 0 ? '-n' : '-rn';
  const again = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...process.argv];
  const { status } = spawnSync('unshare', [flags, ...again], {
    stdio: 'inherit',
    env: { ...process.env, RIG_ISOLATED: '1' },
  });
  process.exit(status ?? 1);
}

const KEY = 'rig-placeholder-not-a-real-key';
const scenario = (await import(pathToFileURL(resolve(scenarioFile)))).default;
const out = resolve(outDir);
const home = join(out, 'home');
const project = join(home, 'shop');
if (fs.existsSync(home)) throw new Error(`${home} exists: give a new folder`);

function write(root, files = {}) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

write(home, {
  '.gitconfig': '[user]\nname = Dev\nemail = dev@example.com\n',
  'tmp/.keep': '',
  '.claude.json': {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: scenario.trusted ? { [project]: { hasTrustDialogAccepted: true } } : {},
  },
  ...scenario.homeFiles,
});
write(project, { 'README.md': '# shop\n', ...scenario.files });

const api = await startApi(scenario);
const env = {
  PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
  HOME: home,
  TMPDIR: join(home, 'tmp'),
  XDG_RUNTIME_DIR: join(home, 'tmp'),
  CLAUDE_CODE_TMPDIR: join(home, 'tmp'),
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  ANTHROPIC_BASE_URL: api.url,
  ANTHROPIC_API_KEY: KEY,
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
  ...scenario.env,
};
const sh = (command) => execFileSync('sh', ['-c', command], { cwd: project, env, encoding: 'utf8' });
sh('git init -q -b main . && git add -A && git commit -qm "Start the shop"');

/** Runs `claude ARGS`; its output goes to NAME.jsonl and NAME.stderr as it is written. */
async function headless(args, { name = 'job', killAfter = 90_000 } = {}) {
  const stdio = ['ignore', fs.openSync(join(out, `${name}.jsonl`), 'a'), fs.openSync(join(out, `${name}.stderr`), 'a')];
  await once(spawn(client, args, { cwd: project, env, stdio, timeout: killAfter, killSignal: 'SIGKILL' }), 'exit');
}

/** Opens the client's own interface in a private tmux and hands `drive` the keyboard. */
async function interactive(args, drive) {
  const tmux = (...words) =>
    execFileSync('tmux', ['-S', join(home, 'tmp/tmux'), ...words], { cwd: project, env, encoding: 'utf8' });
  const screen = () => tmux('capture-pane', '-p');
  const until = async (pattern) => {
    for (let tries = 0; !pattern.test(screen()); tries++) {
      if (tries > 300) throw new Error(`never saw ${pattern}:\n${screen()}`);
      await sleep(200);
    }
  };
  const type = async (text) => {
    tmux('send-keys', '-l', text);
    await sleep(600);
    tmux('send-keys', 'Enter');
  };
  tmux('new-session', '-d', '-x', '140', '-y', '50', 'sh', '-c', '"$@"; sleep 60', 'sh', client, ...args);
  try {
    await drive({ screen, until, type, press: (key) => tmux('send-keys', key) });
  } finally {
    tmux('kill-server');
  }
}

/** Keeps a copy of everything as it stands now, under moments/NAME. */
function moment(name) {
  const to = join(out, 'moments', name);
  fs.cpSync(home, join(to, 'home'), { recursive: true, filter: (path) => path !== join(home, 'tmp') });
  for (const log of fs.readdirSync(out).filter((file) => /\.(jsonl|stderr)$/.test(file)))
    fs.copyFileSync(join(out, log), join(to, log));
}

try {
  await scenario.play({ headless, interactive, moment, sh, sleep, home, project, out, ledger: api.ledger });
} finally {
  write(out, { 'ledger.json': api.ledger });
  api.close();
}
