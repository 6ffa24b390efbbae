// Lays out a set-up of `fixtures/rules/`, and puts calls to the matcher there. `/home/dev` stands for the home.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { explainCall } from '../../src/analysis/permissions/explanation.ts';
import { clientHome } from '../../src/runtime/sources/client-home.ts';
import { readPolicy } from '../../src/runtime/workspace/permissions.ts';

const SETTINGS = {
  user: '.claude/settings.json',
  project: 'shop/.claude/settings.json',
  local: 'shop/.claude/settings.local.json',
};

/** Each has its `files`, by their path in the home. The project is `shop`, and `start` may name a folder in it. */
export function setupsIn(name) {
  const { files, setups } = JSON.parse(fs.readFileSync(new URL(`../../fixtures/rules/${name}.json`, import.meta.url)));
  return setups.map((setup) => ({ ...setup, files: { ...files, ...setup.files } }));
}

export const inHome = (home, text) => text.replaceAll('/home/dev', home);

/** Writes those of the set-up's files that are missing or changed. `{ link }` is a symbolic link. */
export function writeSetup(setup, home) {
  const settings = Object.entries(SETTINGS).flatMap(([scope, path]) => (setup[scope] ? [[path, setup[scope]]] : []));
  for (const [path, content] of [...Object.entries(setup.files), ...settings]) {
    const file = join(home, path);
    const text = inHome(home, typeof content === 'string' ? content : JSON.stringify(content));
    const isLink = typeof content.link === 'string';
    if (fs.existsSync(file) && (isLink || fs.readFileSync(file, 'utf8') === text)) continue;
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.rmSync(file, { force: true });
    if (isLink) fs.symlinkSync(inHome(home, content.link), file);
    else fs.writeFileSync(file, text);
  }
}

/** Returns the folder to start in. `state` is more for `.claude.json`. */
export function laySetup(setup, home, state = {}) {
  const project = join(home, 'shop');
  writeSetup(setup, home);
  const projects = setup.trusted ? { [project]: { hasTrustDialogAccepted: true } } : {};
  fs.writeFileSync(join(home, '.claude.json'), JSON.stringify({ ...state, projects }));
  fs.writeFileSync(join(home, '.gitconfig'), '[user]\nname = Dev\nemail = dev@example.com\n');
  const untracked = setup.localTracked ? '' : "':!.claude/settings.local.json'";
  execFileSync('sh', ['-ec', `git init -qb main . && git add -A -- . ${untracked} && git commit -qm Start`], {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home },
  });
  return join(project, setup.start ?? '');
}

/** crewtop's explanation of each of the set-up's calls, in a home where it is laid out. That home reads `/home/dev`. */
export async function explainTrials({ mode, start = '', trials }, home) {
  const client = clientHome({ HOME: home, CREWTOP_MANAGED_DIR: join(home, 'managed') });
  const { policy } = await readPolicy(join(home, 'shop', start), client, { mode });
  return trials.map(({ call }) =>
    explainCall(inHome(home, call), policy, (text) => text.replaceAll(home, '/home/dev')),
  );
}

/** The allow rules that a fix consists of, if it is no more than that. */
export const rulesAddedBy = (fix) =>
  JSON.parse(`[${/^Add (".*") to permissions\.allow in \.claude/s.exec(fix)?.[1] ?? ''}]`);
