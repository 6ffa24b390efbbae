// Commits: the command that makes one, and what git prints of it.
import { label } from '../../basics/excerpt.ts';
import { asksForHelp, gitCommandOf, hasLetter, valuesOf } from '../shell/arguments.ts';
import type { SimpleCommand } from '../shell/command.ts';
import type { CommitEffect, GitOutput } from './effect.ts';

const MADE = /^\[[^\]]{1,200} ([0-9a-f]{7,40})\] (.*)/;
const LISTED = /^([0-9a-f]{7,40}) (?:\([^)]*\) )?(.+)/;
const CHANGES = /^ ?(\d+ files? changed|(create|delete) mode \d|rename .* => )/;
const REFUSAL =
  /^(nothing (added )?to commit|no changes added|Aborting commit|fatal:|error:(?! failed to push)|husky - .* failed)|\.{3}Failed$/;
const PUSH = /^To \S+[:/]\S+$/;
/** A commit is followed by a short log, if by any. */
const MOST_LISTED = 5;

const hereDocumentOf = (command: SimpleCommand | undefined) =>
  command?.redirections.find(({ kind }) => kind === 'text')?.target.value;

function messageOf(command: SimpleCommand): string | undefined {
  const [message] = valuesOf(command.args, /^(-[a-zA-Z]*m|--message)$/);
  if (message === undefined) return hereDocumentOf(command);
  const [expansion] = command.words.find(({ value }) => value === message)?.expansions ?? [];
  // The client has the model write `-m "$(cat <<'EOF' … EOF)"`.
  return expansion?.text === message ? hereDocumentOf(expansion.commands[0]) : message;
}

export function commitMadeBy(command: SimpleCommand): Pick<CommitEffect, 'subject' | 'isQuiet'> | undefined {
  const git = gitCommandOf(command);
  if (!git || !/^(commit|cherry-pick|revert)$/.test(git.name) || asksForHelp(git.args)) return undefined;
  if (git.args.some((arg) => /^--(dry-run|abort|quit|no-commit)$/.test(arg))) return undefined;
  if (git.name !== 'commit' && hasLetter(git.args, 'n')) return undefined;
  const subject = git.name === 'commit' ? messageOf(command)?.trimStart().split('\n', 1)[0] : undefined;
  return {
    subject: subject ? label(subject) : undefined,
    isQuiet: hasLetter(git.args, 'q') || git.args.includes('--quiet'),
  };
}

/** Whether it puts uncommitted work aside, or brings it back. */
export function stashActionOf(command: SimpleCommand): 'put' | 'take' | undefined {
  const git = gitCommandOf(command);
  if (git?.name !== 'stash') return undefined;
  const [action = 'push'] = git.args;
  return /^(pop|apply)$/.test(action) ? 'take' : /^(push$|save$|-)/.test(action) ? 'put' : undefined;
}

export function gitOutputIn(lines: readonly string[]): GitOutput {
  const commits = (pattern: RegExp, most: number) =>
    lines
      .map((line) => pattern.exec(line))
      .filter((match) => match !== null)
      .slice(0, most)
      .map(([, sha = '', subject = '']) => ({ sha, subject: label(subject) }));
  return {
    made: commits(MADE, Infinity),
    listed: commits(LISTED, MOST_LISTED),
    showsChanges: lines.some((line) => CHANGES.test(line)),
    showsRefusal: lines.some((line) => REFUSAL.test(line)),
    showsPush: lines.some((line) => PUSH.test(line)),
  };
}
