import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../basics/errors.ts';
import { realPath, statOf } from './files.ts';

/** Where the client keeps its files. */
export interface ClientHome {
  /** The user's own folder, `~`. */
  readonly home: string;
  /** `~/.claude`, or what stands in for it. */
  readonly config: string;
  readonly projects: string;
  readonly registry: string;
  readonly trustFile: string;
  readonly managed: string;
}

/** The client homes to read. What belongs to none of them in particular goes with the first. */
export interface Homes {
  readonly home: ClientHome;
  readonly otherHomes?: readonly ClientHome[];
}

export const everyHome = ({ home, otherHomes = [] }: Homes): ClientHome[] => [home, ...otherHomes];

export const homeHolding = (transcript: string | undefined, homes: readonly ClientHome[]): ClientHome | undefined =>
  homes.find(({ projects }) => transcript?.startsWith(`${projects}/`));

const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

export function clientHome(env: NodeJS.ProcessEnv = process.env): ClientHome {
  const home = env.HOME || homedir();
  const custom = env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : undefined;
  const config = custom ?? join(home, '.claude');
  return {
    home,
    config,
    projects: join(config, 'projects'),
    registry: join(config, 'sessions'),
    trustFile: join(custom ?? home, '.claude.json'),
    managed: env.CREWTOP_MANAGED_DIR || MANAGED,
  };
}

/** Whether the client uses this home without `CLAUDE_CONFIG_DIR`. */
export const isDefaultHome = ({ home, config }: ClientHome): boolean =>
  realPath(config) === realPath(join(home, '.claude'));

/** `folder` is a client's home, or a user's folder that holds one, as a container's does. */
function homeAt(folder: string): ClientHome {
  if (!statOf(folder)?.isDirectory())
    throw new InputError(`${folder} is no folder. It is named by --home, or by "home" in the config file.`);
  const inner = join(folder, '.claude');
  const home = clientHome({ ...process.env, CLAUDE_CONFIG_DIR: statOf(join(inner, 'projects')) ? inner : folder });
  // A `.claude` that was not named by the variable has its trust file beside it.
  const isUsual = isDefaultHome(home) || (home.config.endsWith('/.claude') && !statOf(home.trustFile));
  return isUsual ? { ...home, trustFile: join(dirname(home.config), '.claude.json') } : home;
}

/** The homes that `--home` names, each once, or else the client's own. */
export function homesAt(folders: readonly string[] = []): Homes {
  const named = folders.map(homeAt);
  const [home = clientHome(), ...otherHomes] = named.filter(
    (home) => home === named.find(({ config }) => realPath(config) === realPath(home.config)),
  );
  return { home, otherHomes };
}

export const tilde = (path: string, { home }: ClientHome): string =>
  path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

/** Where transcripts are looked for, as the user would type it. */
export const projectsOf = (homes: Homes): string[] => everyHome(homes).map((home) => tilde(home.projects, home));
