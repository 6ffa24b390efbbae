import { basename, dirname, isAbsolute } from 'node:path';
import { shellQuoted } from '../../basics/shell-quote.ts';
import { type ClientHome, isDefaultHome } from './client-home.ts';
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

/** A shell command that reopens a session. The client finds it by the folder under whose name its transcript lies. */
export function resumeCommand({ id, home, transcript = '', folders }: Resumable): string {
  const known = folders.filter((folder) => folder !== undefined).filter(isAbsolute);
  // A record's folder follows the agent's `cd`, so it may lie below the one that the client was in.
  const folder =
    known.flatMap(withParents).find((one) => folderName(one) === basename(dirname(transcript))) ?? known[0];
  // An id is a file's name, which must not pass for a flag.
  const resume = `claude --resume${id.startsWith('-') ? '=' : ' '}${shellQuoted(id)}`;
  return `${folder ? `cd ${shellQuoted(folder)} && ` : ''}${environmentFor(home)}${resume}`;
}
