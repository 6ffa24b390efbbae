// What coverage is judged from, and the counts that several of its aspects need.
import { sum } from '../../basics/lists.ts';
import { NO_TOKENS, promptSize } from '../../client/models/tokens.ts';
import type { Mark, Place, Total } from '../../client/records/events.ts';
import type { Consultation } from '../money/consultations.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';
import type { Summaries } from '../summaries/summariser.ts';
import type { Summary } from '../summaries/summary.ts';
import { ofType } from './marks.ts';
import type { Roster } from './roster.ts';
import type { InputKind } from './session-facts.ts';
import type { Status } from './status.ts';
import type { Subagent } from './subagents.ts';

export interface Survey {
  readonly inputKind: InputKind;
  readonly summaries: Summaries;
  /** With a mark of damage for each file that is cut. */
  readonly marks: readonly Mark[];
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly consultations: readonly Consultation[];
  /** In order, and each with what earlier processes had spent. */
  readonly totals: readonly Total[];
  readonly total: Total | undefined;
  /** Whether the latest total includes what a thread did at this place. */
  readonly isBilled: (place: Place) => boolean;
  /** Whether the first result is taken to show what an earlier run had spent. */
  readonly carriesTotal: boolean;
  /** Without any record, it is not known to have spent nothing: its client has work, or its log is empty. */
  readonly expectsRecords: boolean;
  readonly status: Status;
  readonly complete: boolean;
}

export const unreadIn = (marks: readonly Mark[]) => ofType(marks, 'damage', 'misfit');
export const mayBeReply = (mark: Mark<'damage' | 'misfit'>) => mark.type === 'misfit' || mark.mayBeReply;

export const promptTokensIn = (groups: readonly ReplyGroup[]) => sum(groups, ({ tokens }) => promptSize(tokens));
export const statedPromptTokens = (totals: readonly Total[]) =>
  sum(totals, ({ result }) => promptSize(result?.mainTokens ?? NO_TOKENS));

/** A result whose call is nowhere shows that a reply is missing. */
export const strayAnswersIn = ({ strays }: Summary) => strays.filter(({ kind }) => kind === 'answer');
