// The clients among a job's processes, found through the registry. They are known whether or not they print a log.
import type { RunPeriod } from '../../analysis/session/join.ts';
import { type ClientHome, clientHome } from '../sources/client-home.ts';
import { transcriptOf } from '../sources/projects.ts';
import { type Client, readRegistry } from '../sources/registry.ts';
import { environmentOf } from './job-mark.ts';
import type { JobProcesses } from './job-processes.ts';
import type { LaunchedJob } from './launch.ts';

/** One client's time in one session. Another process may resume that session, for another run. */
export interface ClientRun {
  readonly home: ClientHome;
  /** Its registry entry, as last seen. */
  client: Client;
  /** Its part of the transcript, which may hold earlier and later runs. */
  period: RunPeriod;
  /** Another agent started it. */
  readonly isStarted: boolean;
  /** A client that only ever waited for a prompt writes no transcript, and has spent nothing. */
  hasWorked: boolean;
}

export class JobClients {
  /** In the order in which they were found. */
  runs: ClientRun[] = [];
  readonly #processes: JobProcesses;
  readonly #startedAt: number;
  /** By their registry. A job may give its clients a home of its own. */
  readonly #homes = new Map<string, ClientHome>();
  #pids: ReadonlySet<number> = new Set();
  /** The registered clients that have been looked for among the job's processes. */
  #considered: ReadonlySet<number> = new Set();

  constructor({ processes, startedAt }: LaunchedJob, home: ClientHome) {
    this.#processes = processes;
    this.#startedAt = startedAt;
    this.#homes.set(home.registry, home);
  }

  get living(): Client[] {
    return this.runs.map(({ client }) => client).filter(({ alive }) => alive);
  }

  /** Asks the system for the job's processes, which is slow beside reading a registry. */
  scanProcesses({ isQuick = false } = {}): void {
    const pids = this.#processes.scan({ isQuick }).map(({ pid }) => pid);
    for (const pid of pids) {
      // A script's `exec` gives a known process new variables. Only Linux can show them without running a program.
      const env = process.platform === 'linux' || !this.#pids.has(pid) ? environmentOf(pid) : {};
      const home = env.HOME ? clientHome(env) : undefined;
      if (home && !this.#homes.has(home.registry)) this.#homes.set(home.registry, home);
    }
    this.#pids = new Set(pids);
  }

  readRegistries(): void {
    const living = this.living;
    const entries = [...this.#homes.values()].flatMap((home) =>
      readRegistry(home, living).flatMap((client) => (client.alive && !client.isForeign ? { home, client } : [])),
    );
    if (entries.some(({ client }) => !this.#considered.has(client.pid))) this.scanProcesses();
    this.#considered = new Set(entries.map(({ client }) => client.pid));

    const ours = entries.filter(({ client }) => this.#pids.has(client.pid));
    const current = ours.map(({ home, client }) => this.#update(home, client));
    const ended = this.runs.filter((run) => run.client.alive && !current.includes(run));
    for (const run of ended) run.client = { ...run.client, alive: false };
    // A client that resumes a session may first register under an id that it never uses.
    const wasUnused = ({ home, client: { pid, sessionId } }: ClientRun) =>
      current.some(({ client }) => client.pid === pid) && !transcriptOf(home, sessionId);
    this.runs = this.runs.filter((run) => !ended.includes(run) || !wasUnused(run));
  }

  #update(home: ClientHome, client: Client): ClientRun {
    const ofSession = this.runs.filter((run) => run.client.sessionId === client.sessionId);
    const run = ofSession.find((one) => one.client.pid === client.pid) ?? this.#add(home, client, ofSession.at(-1));
    run.client = client;
    run.hasWorked ||= client.status !== 'idle';
    return run;
  }

  #add(home: ClientHome, client: Client, earlier: ClientRun | undefined): ClientRun {
    const from = earlier ? client.startedAt || Date.now() : this.#startedAt;
    if (earlier) earlier.period = { ...earlier.period, to: from };
    const run = { home, client, period: { from, to: Infinity }, isStarted: this.#isStarted(client), hasWorked: false };
    this.runs.push(run);
    return run;
  }

  /** Below another client, or orphaned with the CLAUDECODE that a client's shell sets, unless the whole job has that. */
  #isStarted({ pid }: Client): boolean {
    if (this.#processes.ancestorsOf(pid).some((ancestor) => this.#considered.has(ancestor))) return true;
    return !process.env.CLAUDECODE && environmentOf(pid).CLAUDECODE !== undefined;
  }
}
