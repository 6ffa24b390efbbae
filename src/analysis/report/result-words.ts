// A run's result at a glance, in the same words wherever it is shown. None of them is text of the conversation.
import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { RiskKind } from '../../client/effects/effect.ts';
import type { Run } from '../session/run.ts';
import type { Checked } from '../trust/checked.ts';

export interface ResultPhrase {
  readonly topic: 'files' | 'checks' | 'commits' | 'risks';
  readonly text: string;
  readonly tone: 'good' | 'bad' | 'doubt' | 'plain';
}

export const CHECKED_WORDS: Record<Checked, string> = {
  passed: 'checks passed',
  failed: 'checks failed',
  stale: 'checks stale',
  unknown: 'checks unknown',
  none: 'no checks',
};

export const CHECKED_MARKS: Record<Checked, string> = { passed: '✓', failed: '✗', stale: '!', unknown: '?', none: '' };

export const CHECKED_TONES: Record<Checked, ResultPhrase['tone']> = {
  passed: 'good',
  failed: 'bad',
  stale: 'doubt',
  unknown: 'doubt',
  none: 'plain',
};

/** Each stands before the risk's command or path. */
export const RISK_WORDS: Record<RiskKind, string> = {
  deletes: 'deleted',
  'discards-work': 'discarded work',
  'reads-secrets': 'read secrets',
  'outside-project': 'edited outside the project',
  publishes: 'published',
  'runs-download': 'ran a download',
  'skips-checks': 'skipped checks',
};

function filesText(files: Run['work']['files']): string {
  const hasCounts = files.every(({ added, removed }) => added !== null && removed !== null);
  const lines = ` +${sum(files, ({ added }) => added ?? 0)} −${sum(files, ({ removed }) => removed ?? 0)}`;
  return counted(files.length, 'file') + (hasCounts ? lines : '');
}

/** Only what there is to say: a session that changed and ran nothing has no phrases. */
export function resultPhrases({ work: { files }, trust }: Pick<Run, 'work' | 'trust'>): ResultPhrase[] {
  const { checked, wasEdited, commits, risks } = trust;
  const phrases: (ResultPhrase | false)[] = [
    files.length > 0 && { topic: 'files', text: filesText(files), tone: 'plain' },
    (checked !== 'none' || wasEdited) && {
      topic: 'checks',
      text: CHECKED_WORDS[checked],
      tone: CHECKED_TONES[checked],
    },
    commits.length > 0 && { topic: 'commits', text: counted(commits.length, 'commit'), tone: 'plain' },
    risks.length > 0 && { topic: 'risks', text: counted(risks.length, 'risk'), tone: 'plain' },
  ];
  return phrases.filter((phrase) => phrase !== false);
}
