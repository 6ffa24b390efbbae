// Sees a job to its end: stops it for a broken rule, and passes on the signals that crewtop gets.
import { causeOf } from '../../basics/errors.ts';
import type { Job, JobExit } from './job.ts';
import type { Breach, Watchdog } from './watchdog.ts';

export interface Ending {
  readonly exit: JobExit;
  /** What the job was stopped for. */
  readonly breach?: Breach;
  readonly wasInterrupted: boolean;
}

type OnFault = (message: string) => void;

/** The job has no terminal, so it gets these only through crewtop. */
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Keeps crewtop from being ended or suspended, which would leave its job unguarded. Returns a function to undo that. */
function stayAlive(onSignal: (signal: NodeJS.Signals) => void, onFault: OnFault): () => void {
  const ignore = () => {};
  const survive = (error: Error) => onFault(causeOf(error));
  for (const signal of PASSED_ON) process.on(signal, onSignal);
  process.on('SIGTSTP', ignore).on('uncaughtException', survive);
  return () => {
    for (const signal of PASSED_ON) process.off(signal, onSignal);
    process.off('SIGTSTP', ignore).off('uncaughtException', survive);
  };
}

export class Supervisor {
  readonly job: Job;
  /** Settles when a rule is broken, or else when the job's command exits. */
  readonly breach: Promise<Breach | undefined>;
  /** Settles when the command has exited. After a breach or a signal, so has every other process of the job. */
  readonly ending: Promise<Ending>;
  #wasInterrupted = false;

  private constructor(job: Job, watchdog: Watchdog, onFault: OnFault) {
    this.job = job;
    const exited = job.exited.then(() => undefined);
    this.breach = Promise.race([watchdog.watch(onFault), exited]).finally(() => watchdog.stop());
    this.ending = this.#end();
  }

  /** Listens for signals before it starts the job, so that none can come between. */
  static async start(startJob: () => Promise<Job>, watchdog: Watchdog, onFault: OnFault): Promise<Supervisor> {
    let supervisor: Supervisor | undefined;
    const release = stayAlive((signal) => supervisor?.interrupt(signal), onFault);
    try {
      supervisor = new Supervisor(await startJob(), watchdog, onFault);
      return supervisor;
    } finally {
      Promise.resolve(supervisor?.ending).then(release);
    }
  }

  interrupt(signal: NodeJS.Signals): void {
    this.#wasInterrupted = true;
    this.job.signal(signal);
  }

  async #end(): Promise<Ending> {
    const breach = await this.breach;
    if (breach || this.#wasInterrupted) await this.job.stop();
    return { exit: await this.job.exited, breach, wasInterrupted: this.#wasInterrupted };
  }
}
