// The empty home that the client runs in, with a small git project inside it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const PLACEHOLDER_KEY = 'rig-placeholder-not-a-real-key';

/** `files` maps a path to its text, or to a value to write as JSON. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Nothing is inherited, so no key or setting of whoever runs the rig can reach the client. */
const environment = ({ home, scratch, bin }, apiUrl) => ({
  PATH: `${bin}:/usr/bin:/bin`,
  HOME: home,
  TMPDIR: scratch,
  XDG_RUNTIME_DIR: scratch,
  CLAUDE_CODE_TMPDIR: scratch,
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  ANTHROPIC_BASE_URL: apiUrl,
  ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
});

/** `programs` maps a command's name to the file that it runs in this home. */
export function makeHome(home, scenario, { apiUrl, programs }) {
  if (fs.existsSync(home)) throw new Error(`${home} exists: give a new folder`);
  const project = join(home, 'shop');
  const scratch = join(home, 'tmp');
  const bin = join(scratch, 'bin');
  const env = { ...environment({ home, scratch, bin }, apiUrl), ...scenario.env };

  fs.mkdirSync(bin, { recursive: true });
  for (const [name, path] of Object.entries(programs)) fs.symlinkSync(resolve(path), join(bin, name));
  writeFiles(home, {
    '.gitconfig': '[user]\nname = Dev\nemail = dev@example.com\n',
    '.claude.json': {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [PLACEHOLDER_KEY.slice(-20)], rejected: [] },
      projects: scenario.trusted ? { [project]: { hasTrustDialogAccepted: true } } : {},
    },
    ...scenario.homeFiles,
  });
  writeFiles(project, { 'README.md': '# shop\n', ...scenario.files });
  execFileSync('sh', ['-c', 'git init -q -b main . && git add -A && git commit -qm "Start the shop"'], {
    cwd: project,
    env,
  });
  return { project, scratch, env };
}
