// The commits that a call made.
import type { ConversationText } from '../../basics/private-text.ts';
import type { CommitEffect } from '../../client/effects/effect.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';

export interface MadeCommit {
  readonly sha?: string;
  readonly subject?: ConversationText;
}

/** `attempts` are its commands that commit, but for those that a failed check kept from running. */
export function commitsMadeBy({ state, answer }: ToolCall, attempts: readonly CommitEffect[]): MadeCommit[] {
  const { made = [], listed = [], showsChanges, showsRefusal, showsPush } = answer?.output?.git ?? {};
  const recorded = answer?.commit?.sha;
  const unannounced = attempts.filter(({ subject }) => !made.some((commit) => commit.subject === subject));
  const hasEndedWell = state === 'done' && !answer?.shellId;

  // `-q` and `| tail` hide git's announcement, and then the exit code, a log or the push that follows tells.
  const quiet = unannounced
    .slice(0, Math.max(0, attempts.length - made.length))
    .flatMap(({ subject, zeroIsOwn, isQuiet }) => {
      const sha = listed.find((commit) => commit.subject === subject)?.sha;
      const seemsMade =
        !showsRefusal &&
        (sha !== undefined || (isQuiet ? hasEndedWell || showsPush : showsChanges && made.length === 0));
      return (hasEndedWell && zeroIsOwn) || seemsMade ? { sha, subject } : [];
    });
  const commits: MadeCommit[] = [...made, ...quiet];
  if (!recorded || commits.some(({ sha }) => sha)) return commits;
  return [...commits.slice(0, -1), { sha: recorded, subject: attempts.at(-1)?.subject }];
}
