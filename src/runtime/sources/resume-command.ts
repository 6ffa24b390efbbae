import { basename, dirname, isAbsolute } from 'node:path';
import { shellQuoted } from '../../basics/shell-quote.ts';
import { repositoryAround } from '../../client/worktree-paths.ts';
import { type ClientHome, isDefaultHome } from './client-home.ts';
import { statOf } from './files.ts';
import { folderName } from './projects.ts';

interface Resumable {
  readonly id: string;
  readonly home: ClientHome;
  readonly transcript?: string;
  /** The folders that it has worked in, from the first. */
  readonly folders: readonly (string | undefined)[];
}

const withParents = (folder: string): string[] =>
  folder === dirname(folder) ? [] : [folder, ...withParents(dirname(folder))];

function environmentFor(home: ClientHome): string {
  if (!isDefaultHome(home)) return `CLAUDE_CONFIG_DIR=${shellQuoted(home.config)} `;
  return process.env.CLAUDE_CONFIG_DIR ? 'env -u CLAUDE_CONFIG_DIR ' : '';
}

/** The client finds a session by the folder under whose name its transcript lies. */
function folderToResumeIn({ transcript = '', folders }: Resumable): string | undefined {
  const known = folders.filter((folder) => folder !== undefined).filter(isAbsolute);
  const name = basename(dirname(transcript));
  // A record's folder follows the agent's `cd`, so it may lie below the one that the client was in.
  const own = known.flatMap(withParents).find((folder) => folderName(folder) === name) ?? known[0];
  // Once a worktree has been removed, the client goes on in its repository.
  const repository = own && !statOf(own) ? repositoryAround(own) : undefined;
  return repository && statOf(repository) ? repository : own;
}

/** A shell command that reopens a session. */
export function resumeCommand(session: Resumable): string {
  const { id, home } = session;
  const folder = folderToResumeIn(session);
  // An id is a file's name, which must not pass for a flag.
  const resume = `claude --resume${id.startsWith('-') ? '=' : ' '}${shellQuoted(id)}`;
  return `${folder ? `cd ${shellQuoted(folder)} && ` : ''}${environmentFor(home)}${resume}`;
}
