// The ways in which an input can fall short of its run.
import { counted } from '../../basics/figures.ts';

const GAP_WORDS = {
  unfinished: () => 'the run has not finished',
  'cut-end': () => 'the input stops before the run finished',
  'cut-start': () => 'the input lacks the start of the run',
  'bare-result': () => 'a bare result cannot show that',
  'no-records': () => 'the input holds no record',
  'no-main-file': () => 'no transcript of the main thread',
  'replies-left-out': () => "the client's total counts replies that the input lacks",
  'lost-first-result': () => "the input may lack the run's first result",
  'unread-records': (count) => `${counted(count, 'record')} could not be read`,
  'lost-rows': (count) => `${counted(count, 'row follows', 'rows follow')} one that the input lacks`,
  'zero-total': () => 'the result gives a total of zero for real work',
  'falling-total': () => "the client's total fell, so it may have begun again at zero",
  'lost-calls': (count) => `the input lacks the replies that made ${counted(count, 'call')}`,
  'lost-results': (count) => `the input lacks the result of ${counted(count, 'call')}`,
  'no-final-usage': (count) => `no final usage for ${counted(count, 'reply', 'replies')}`,
  'no-token-counts': (count) => `no token counts for ${counted(count, 'reply', 'replies')}`,
  'unseen-subagents': (count) => `the input lacks replies of ${counted(count, 'subagent')}`,
  'no-subagent-files': (count) => `no transcript for ${counted(count, 'subagent')}`,
  'cut-subagent-files': (count) => `the transcript of ${counted(count, 'subagent')} stops short`,
  'unknown-models': (count) => `the model of ${counted(count, 'subagent')} is not recorded`,
  'unseen-workflows': (count) => `the input lacks agents of ${counted(count, 'workflow')}`,
  'teammates-apart': (count) => `${counted(count, 'teammate is', 'teammates are')} billed in another session`,
  'uncosted-consultations': (count) => `no usage for ${counted(count, 'consultation')}`,
} satisfies Record<string, (count: number) => string>;

export type GapKind = keyof typeof GAP_WORDS;

export interface Gap {
  readonly kind: GapKind;
  readonly count: number;
}

/** No gap where the count is zero or false. */
export const gap = (kind: GapKind, count: number | boolean): Gap[] => (count ? [{ kind, count: Number(count) }] : []);

export const gapInWords = ({ kind, count }: Gap): string => GAP_WORDS[kind](count);

export const isGapKind = (text: string): text is GapKind => Object.hasOwn(GAP_WORDS, text);
