// A home folder of a test's own. Nothing that runs in it can reach the real one.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as vitest from 'vitest';
import { endProcessesWith } from '../../rig/leftovers.mjs';
import { clientHome } from '../../src/runtime/sources/client-home.ts';
import { jsonl, SESSION } from './records.js';

export const PROGRAM = fileURLToPath(new URL('../../dist/crewtop.js', import.meta.url));
export const CASES = fileURLToPath(new URL('../../fixtures/cases', import.meta.url));

const RECORDED_HOME = '/home/dev';
const GIT_CONFIG = '[user]\nname = Dev\nemail = dev@example.com\n[maintenance]\nauto = false\n';

const slug = (path) => path.replace(/[^a-zA-Z0-9]/g, '-');

/** Text and bytes stay as they are, a list becomes one record to a line, and anything else becomes JSON. */
function serialise(content) {
  if (typeof content === 'string' || Buffer.isBuffer(content)) return content;
  return Array.isArray(content) ? jsonl(content) : JSON.stringify(content, null, 2);
}

/** What a registry entry says of a living process. */
function identityOf(pid) {
  if (process.platform !== 'linux') return { pid, procStart: undefined, pidDomain: undefined };
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  return { pid, procStart: stat.slice(stat.lastIndexOf(')') + 2).split(' ')[19], pidDomain: undefined };
}

class Scratch {
  #children = [];

  constructor(project) {
    this.root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'crewtop-')));
    this.home = join(this.root, 'home');
    /** The project's folder. */
    this.cwd = join(this.home, project);
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      XDG_CACHE_HOME: join(this.root, 'cache'),
      XDG_DATA_HOME: join(this.root, 'data'),
      XDG_STATE_HOME: join(this.root, 'state'),
      CREWTOP_MANAGED_DIR: join(this.root, 'managed'),
      GIT_CONFIG_NOSYSTEM: '1',
      LANG: 'C.UTF-8',
      TZ: 'UTC',
    };
    /** The `home` option of the monitor's own functions. */
    this.clientHome = clientHome(this.env);
    fs.mkdirSync(this.cwd, { recursive: true });
    this.write('~/.gitconfig', GIT_CONFIG);
  }

  /** Paths are as the user would type them in the project: relative to it, under `~`, or absolute. */
  path(path) {
    return path.startsWith('~/') ? join(this.home, path.slice(2)) : resolve(this.cwd, path);
  }

  write(path, content, flag = 'w') {
    const full = this.path(path);
    fs.mkdirSync(dirname(full), { recursive: true });
    fs.writeFileSync(full, serialise(content), { flag });
    return full;
  }

  writeAll(files) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    return this;
  }

  append(path, content) {
    return this.write(path, content, 'a');
  }

  remove(path) {
    fs.rmSync(this.path(path), { recursive: true, force: true });
  }

  /** The commands may run the built program, as `node "$CREWTOP"`. */
  sh(commands) {
    const env = { ...this.env, CREWTOP: PROGRAM };
    return execFileSync('sh', ['-ec', commands], { cwd: this.cwd, env, stdio: 'pipe', encoding: 'utf8' });
  }

  /** Makes the project a repository, with all that it holds in one commit. */
  initGit() {
    this.sh('git init -q -b main --template= . && git add -A && git commit -q --allow-empty -m Start');
    return this;
  }

  transcriptPath(sessionId = SESSION, cwd = this.cwd) {
    return join(this.clientHome.projects, slug(cwd), `${sessionId}.jsonl`);
  }

  subagentPath(agentId, sessionId = SESSION, cwd = this.cwd) {
    return join(this.clientHome.projects, slug(cwd), sessionId, 'subagents', `agent-${agentId}.jsonl`);
  }

  /** Writes a running client's registry entry. Unless `pid` is given, the test's own process plays the client. */
  register({ pid = process.pid, ...fields } = {}) {
    const entry = { ...identityOf(pid), sessionId: SESSION, cwd: this.cwd, status: 'busy', updatedAt: Date.now() };
    return this.write(join(this.clientHome.registry, `${pid}.json`), { ...entry, ...fields });
  }

  /** A process that ends with the test. `ended` gives its status and all that it printed. */
  spawn(command, args, { env, cwd = this.cwd } = {}) {
    const child = spawn(command, args, { cwd, env: { ...this.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output)) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    // A program that needs no input may be gone before it is written.
    child.stdin.on('error', () => {});
    const ended = new Promise((done, fail) => {
      child.on('error', fail).on('close', (status, signal) => done({ status, signal, ...output }));
    });
    this.#children.push(child);
    return { child, output, ended };
  }

  /** Starts the built crewtop, with its stdin left open. */
  start(args, options) {
    return this.spawn(process.execPath, [PROGRAM, ...args], options);
  }

  /** Runs the built crewtop to its end: `{ status, signal, stdout, stderr }`. */
  run(args, { input = '', ...options } = {}) {
    const { child, ended } = this.start(args, options);
    child.stdin.end(serialise(input));
    return ended;
  }

  async json(args, options) {
    const { stdout, stderr } = await this.run([...args, '--json'], options);
    if (!stdout) throw new Error(`crewtop printed no JSON: ${stderr}`);
    return JSON.parse(stdout);
  }

  dispose() {
    for (const child of this.#children) child.kill('SIGKILL');
    endProcessesWith(`HOME=${this.home}`);
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** An empty home with a project folder, removed when the test ends. A concurrent test passes its own `onTestFinished`. */
export function scratch({ project = 'shop', onTestFinished = vitest.onTestFinished } = {}) {
  const made = new Scratch(project);
  onTestFinished(() => made.dispose());
  return made;
}

export const readCase = (name) => JSON.parse(fs.readFileSync(join(CASES, name, 'case.json'), 'utf8'));

/** A case's files, by their paths inside it. */
export const filesOfCase = (name) =>
  fs
    .readdirSync(join(CASES, name), { recursive: true })
    .filter((path) => path !== 'case.json' && fs.statSync(join(CASES, name, path)).isFile())
    .sort();

/** A scratch home that holds a case, with its logs in `root`. The options are a check's: see `fixtures/README.md`. */
export function layCase(name, options = {}) {
  const { live, setup, project, bare, files = {}, pid = process.pid } = { ...readCase(name), ...options };
  const made = scratch({ project, onTestFinished: options.onTestFinished });
  const local = (text) =>
    bare ? text : text.replaceAll(RECORDED_HOME, made.home).replaceAll(slug(RECORDED_HOME), slug(made.home));

  for (const path of filesOfCase(name)) {
    if (bare && path.startsWith('home/')) continue;
    const text = local(fs.readFileSync(join(CASES, name, path), 'utf8'));
    if (live && path.includes('/sessions/')) {
      made.write(join(made.clientHome.registry, `${pid}.json`), { ...JSON.parse(text), ...identityOf(pid) });
    } else {
      made.write(join(made.root, local(path).replace(/(^|\/)dot-/g, '$1.')), text);
    }
  }
  if (!bare) made.initGit();
  Object.assign(made.env, options.env);
  for (const [path, content] of Object.entries(files)) made.write(`~/${path}`, local(serialise(content)));
  if (setup && !bare) made.sh(setup);
  return made;
}
