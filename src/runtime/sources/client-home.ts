import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where the client keeps its files. */
export interface ClientHome {
  readonly home: string;
  readonly config: string;
  readonly projects: string;
  readonly registry: string;
  readonly trustFile: string;
  readonly managed: string;
}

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

export const tilde = (path: string, { home }: ClientHome): string =>
  path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
