import type { Board } from '../monitor/board.ts';
import type { Consultation } from '../session/consultations.ts';

/** Everything that the screen can do to the world. A test gives it one that only takes notes. */
export interface Host {
  /** `isInterrupt`: it was Ctrl-C, and not `q`. */
  quit(isInterrupt: boolean): void;
  /** Stops the process until the shell resumes it. Absent while crewtop guards a job. */
  readonly suspend?: () => void;
  copy(text: string): void;
  readAdvice(consultation: Consultation): string | undefined;
  /** Absent in a demo, which never reads the user's home. */
  readonly openBoard?: () => Board;
  readonly isInTmux: boolean;
}
