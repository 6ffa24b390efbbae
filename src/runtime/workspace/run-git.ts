// Runs git so that no program that the repository names can run. Watching a folder must be safe, whoever made it.
import { SECOND } from '../../basics/figures.ts';

const TIMEOUT = 5 * SECOND;

export class GitFault extends Error {}

/** Gives git's output, or undefined where git says no, as it does of a repository without commits. */
export type Git = (...args: string[]) => Promise<string | undefined>;

/** These would point git at another repository, or make `git config` read other files than `git status` does. */
const DIVERTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|CONFIG)$/;

const environment = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !DIVERTING.test(name))),
  // No lock that the client might want, and so no write to the index, which would run a hook.
  GIT_OPTIONAL_LOCKS: '0',
  // A partial clone fetches what it lacks, through programs that its remote names. Older gits know only the second.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  CREWTOP_EMPTY: '',
});

const WITHOUT_HELPERS = ['--no-pager', '-c', 'core.fsmonitor=', '-c', 'core.hooksPath=/dev/null'];

function run(folder: string, args: readonly string[]): Promise<{ code: unknown; stdout: string }> {
  // Started outside the repository: a relative entry in PATH would otherwise find a `git` inside it.
  const options = {
    cwd: '/',
    env: environment(),
    timeout: TIMEOUT,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 26,
  } as const;
  const { execFile } = process.getBuiltinModule('node:child_process');
  return new Promise((resolve, reject) => {
    execFile('git', ['-C', folder, ...WITHOUT_HELPERS, ...args], options, (error, stdout) => {
      if (error?.code === 'ENOENT') reject(new GitFault('git is not installed'));
      else if (error?.killed) reject(new GitFault(`git did not answer within ${TIMEOUT / SECOND} seconds`));
      else resolve({ code: error ? error.code : 0, stdout });
    });
  });
}

/** For commands that read only refs, commits and the index. They must be plumbing: `git log` runs gpg and textconv. */
export const gitIn =
  (folder: string): Git =>
  async (...args) => {
    const { code, stdout } = await run(folder, args);
    return code === 0 ? stdout : undefined;
  };

const MOST_FILTER_BYTES = 64_000;

/** Git has no switch for all filters, so each one in its configuration, includes and all, is set to nothing. */
async function withoutFilters(folder: string): Promise<string[]> {
  const { code, stdout } = await run(folder, ['config', '--list', '--name-only', '-z']);
  if (code !== 0) throw new GitFault('git could not read the repository');
  const keys = [...new Set(stdout.split('\0'))].filter((key) => key.startsWith('filter.'));
  // A name that is not UTF-8 cannot be handed back to git.
  if (keys.some((key) => key.includes('\ufffd')) || keys.join().length > MOST_FILTER_BYTES)
    throw new GitFault('the repository has filters that cannot be turned off');
  return keys.flatMap((key) => (key.includes('=') ? `--config-env=${key}=CREWTOP_EMPTY` : ['-c', `${key}=`]));
}

/** `git status` compares files through their filters, and would enter submodules, which have filters of their own. */
export async function gitStatus(folder: string, ...flags: string[]): Promise<string | undefined> {
  return gitIn(folder)(
    ...(await withoutFilters(folder)),
    'status',
    '--porcelain',
    '--ignore-submodules=dirty',
    ...flags,
  );
}
