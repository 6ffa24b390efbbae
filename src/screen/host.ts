import type { Consultation } from '../analysis/money/consultations.ts';
import type { RuleListing } from '../analysis/permissions/listing.ts';
import type { ActivityEntry } from '../analysis/report/activity.ts';
import type { CallText } from '../client/records/call-text.ts';
import type { Excerpt } from '../client/records/events.ts';
import type { HistorySource } from '../runtime/history/background.ts';
import type { Board } from '../runtime/monitor/board.ts';
import type { TodayTotal } from './shown.ts';

/** Everything that the screen can do to the world. A test gives it one that only takes notes. */
export interface Host {
  /** `isInterrupt`: it was Ctrl-C, and not `q`. */
  quit(isInterrupt: boolean): void;
  /** Stops the process until the shell resumes it. Absent while crewtop guards a job. */
  readonly suspend?: () => void;
  copy(text: string): void;
  /** These three read a long text from its file. They are asked at each render, so they must remember their answers. */
  readCall(entry: ActivityEntry): CallText;
  readText(excerpt: Excerpt): string;
  readAdvice(consultation: Consultation): string | undefined;
  /** Absent in a demo, which never reads the user's home. */
  readonly openBoard?: () => Board;
  /** The cost of all sessions today. It gives the same object until the figure changes. Absent in a demo and a replay. */
  readonly today?: {
    readonly subscribe: (listener: () => void) => () => void;
    readonly get: () => TodayTotal | undefined;
  };
  /** Absent in a demo. */
  readonly history?: HistorySource;
  /** The rules of a session's project, if that is on this machine. Absent in a demo. */
  readonly readRules?: (sessionId: string) => Promise<RuleListing | undefined>;
  readonly isInTmux: boolean;
}
