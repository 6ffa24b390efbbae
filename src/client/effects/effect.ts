// What a call does that bears on trust. But for the labels, none of it is text, so `line`'s checkpoint can hold it.
import type { ConversationText } from '../../basics/private-text.ts';
import type { Location, PathPrint } from './location.ts';

export type CheckKind = 'test' | 'lint' | 'types' | 'build';

export type RiskKind =
  'deletes' | 'discards-work' | 'reads-secrets' | 'outside-project' | 'publishes' | 'runs-download' | 'skips-checks';

interface Conditional {
  /** The check of the same call that must pass for it to happen, counted among the checks. */
  readonly afterCheck?: number;
}

/** What the exit code of a whole call says of one command in it. */
export interface ExitMeaning {
  readonly zeroIsOwn: boolean;
  /** Who may have caused another code: the command alone, it or another check, it or anything else, or only others. */
  readonly blame: 'own' | 'checks' | 'shared' | 'others';
}

/** What is left of a command's output behind its pipes and redirections. */
export interface Visibility {
  /** A failure would show, unless `head` cut it off. */
  readonly showsFailure: boolean;
  /** Any output at all would show, so silence is the command's own. */
  readonly showsAnything: boolean;
  readonly headLines?: number;
  /** Its errors go with its output, as after `2>&1`. Otherwise the client may put them anywhere in the result. */
  readonly isInOrder: boolean;
}

/** What a check runs, so that a later pass can be told to cover it. */
export interface CheckScope {
  /** The fingerprint of the runner's name, or of the task's. */
  readonly tool: number;
  readonly targets: readonly PathPrint[];
  /** The fingerprints of the options that narrow it. */
  readonly filters: readonly number[];
  /** A task that by its name runs everything of its kind, as `test` does and `test:unit` does not. */
  readonly isWholeTask?: boolean;
}

/** Indexes among the call's `echo` commands. */
export interface EchoesAround {
  /** All that the check prints stands between these two. */
  readonly echoBefore?: number;
  readonly echoAfter?: number;
  /** This one runs only if the check has passed, as in `tsc && echo OK`. */
  readonly echoOnPass?: number;
}

export interface CheckEffect extends Conditional, Location, ExitMeaning, Visibility, EchoesAround {
  readonly type: 'check';
  readonly kind: CheckKind;
  readonly command: ConversationText;
  /** Its row among the runners. A task has none, since it may run any of them. */
  readonly runner?: string;
  readonly isSilentOnSuccess: boolean;
  /** It prints a summary for each package, so two passes may both be its own. */
  readonly isPerPackage?: boolean;
  readonly scope: CheckScope;
  /** The same call had put the uncommitted work aside with `git stash`, so it ran on other code. */
  readonly isStashed?: boolean;
}

export interface EditEffect extends Conditional, Location {
  readonly type: 'edit';
  readonly isProse?: boolean;
}

export interface RiskEffect extends Conditional {
  readonly type: 'risk';
  readonly kind: RiskKind;
  /** The command, or the path of a tool's file. */
  readonly input: ConversationText;
  /** It is a risk only if this lies outside the repository. */
  readonly ifOutside?: PathPrint;
  /** It is a risk only if one of these touches the repository. */
  readonly ifInside?: readonly PathPrint[];
  /** It is a risk only if the result's patch weakens a test. */
  readonly ifWeakens?: boolean;
}

export interface CommitEffect extends Conditional, Pick<ExitMeaning, 'zeroIsOwn'> {
  readonly type: 'commit';
  readonly subject?: ConversationText;
  readonly isQuiet: boolean;
}

export type Effect =
  | CheckEffect
  | EditEffect
  | RiskEffect
  | CommitEffect
  | (Conditional & { readonly type: 'stash' })
  | (Conditional & { readonly type: 'agent'; readonly program: string; readonly isDetached: boolean })
  /** It fetches what a background shell has printed. */
  | (Conditional & { readonly type: 'poll'; readonly shellId: string });

export interface CallEffects {
  /** The folder that the call's thread works in. */
  readonly from: Location;
  /** In the order in which they happen. */
  readonly list: readonly Effect[];
}

/** Where a line stands in an output. */
export interface Landmark {
  readonly line: number;
  /** How many lines before it told of a failure, or were no sign, banner or `echo` at all. */
  readonly textBefore: number;
}

/** A line of output that a runner is known to print. Like lines that follow each other are one sign. */
export interface Sign extends Landmark {
  /** As in `Runner` and `TASK_LINES`. `doubt` is a line of no known runner that speaks of an error. */
  readonly verdict: 'passed' | 'failed' | 'empty' | 'partial' | 'started' | 'not-started' | 'doubt';
  /** The runners that print such a line. None for a task runner's or the shell's own. */
  readonly runners: readonly string[];
  /** The fingerprint of the task that it names. */
  readonly task?: number;
  /** Those of its runners, or that of its task. */
  readonly kinds: readonly CheckKind[];
  /** How many tests passed or failed, or how many errors there were. */
  readonly count?: number;
  readonly times: number;
}

/** What a call printed, as far as its effects need it. */
export interface OutputDigest {
  readonly signs: readonly Sign[];
  readonly end: Landmark;
  /** The client kept only its beginning. */
  readonly isCut: boolean;
  /** Where each of the call's `echo` commands printed, if that can be told. */
  readonly echoes: readonly (Landmark | null)[];
  readonly git?: GitOutput;
  readonly weakensTests?: boolean;
}

export interface GitOutput {
  /** As `git commit` announces them. */
  readonly made: readonly { readonly sha: string; readonly subject: ConversationText }[];
  /** As `git log --oneline` lists them. */
  readonly listed: readonly { readonly sha: string; readonly subject: ConversationText }[];
  readonly showsChanges: boolean;
  readonly showsRefusal: boolean;
  readonly showsPush: boolean;
}

export const effectsOfType = <Type extends Effect['type']>(effects: CallEffects | undefined, type: Type) =>
  (effects?.list ?? []).filter((effect): effect is Effect & { type: Type } => effect.type === type);

export const hasEffect = ({ effects }: { readonly effects?: CallEffects }, ...types: Effect['type'][]): boolean =>
  effects?.list.some(({ type }) => types.includes(type)) ?? false;
