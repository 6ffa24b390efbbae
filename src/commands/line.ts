import type { Status } from '../analysis/session/status.ts';
import { attempt, InputError } from '../basics/errors.ts';
import { DAY } from '../basics/figures.ts';
import { outputLine } from '../basics/plain.ts';
import { cut } from '../basics/width.ts';
import { readStatusLine, type StatusLineInput } from '../client/records/status-line.ts';
import { allSessionsParts, type LinePart, lineHoldsUntil, lineParts, plainLine, tmuxLine } from '../outputs/line.ts';
import { reportForLine } from '../runtime/checkpoint/resume.ts';
import { statesOfFiles } from '../runtime/checkpoint/saved-line.ts';
import { midnightOf } from '../runtime/history/calendar.ts';
import type { MonitorOptions } from '../runtime/monitor/attachment.ts';
import { cacheFolder } from '../runtime/sources/cache-files.ts';
import { type ClientHome, clientHome, everyHome, type Homes, homeHolding } from '../runtime/sources/client-home.ts';
import { filesLookedAt, noteFilesLookedAt, statOf } from '../runtime/sources/files.ts';
import { keepLimits } from '../runtime/sources/kept-limits.ts';
import { type Client, clientsIn, liveSessionsOf } from '../runtime/sources/registry.ts';
import { NoSession, type Target } from '../runtime/sources/target.ts';
import { insideTmux } from '../runtime/sources/tmux.ts';
import { saveLastLine, statusLineText } from './last-line.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printLines } from './output.ts';

interface LineFlags extends Flags {
  readonly tmux?: boolean;
  readonly all?: boolean;
}

interface LineOptions extends MonitorOptions {
  /** Where the checkpoints lie. */
  readonly folder: string;
  readonly clients: readonly Client[];
  readonly width: number;
  readonly now: number;
}

interface MadeLine {
  readonly parts: readonly LinePart[];
  /** When time alone may first change it. Absent if it rests on something that no file shows. */
  readonly until?: number;
  readonly finishedAgents?: ReadonlySet<string>;
}

/** A longer stretch is more to read again, and a shorter one makes a larger checkpoint. */
const STRETCH_RECORDS = 64;

/** The client names its transcript before it has written it. */
function targetOf({ transcriptPath, sessionId }: StatusLineInput): Target | undefined {
  if (transcriptPath && statOf(transcriptPath)?.isFile()) return { kind: 'file', path: transcriptPath };
  return sessionId ? { kind: 'session', id: sessionId } : undefined;
}

/** Plan limits belong to an account. The client that sends them may use any of the named homes, or none of them. */
function homeOfStatusLine({ transcriptPath }: StatusLineInput, homes: Homes): ClientHome {
  return homeHolding(transcriptPath, [...everyHome(homes), clientHome()]) ?? homes.home;
}

async function lineOfOne(named: string | undefined, options: LineOptions): Promise<MadeLine> {
  const { width, now } = options;
  const input = named === undefined ? await statusLineText() : '';
  const statusLine = readStatusLine(attempt(() => JSON.parse(input)));
  if (statusLine?.planLimits.length) {
    // The line rests on the kept limits as they are afterwards.
    const earlier = new Map(filesLookedAt());
    keepLimits(homeOfStatusLine(statusLine, options), statusLine, now);
    noteFilesLookedAt(earlier);
  }
  const target = named ?? (statusLine && targetOf(statusLine));
  const restsOnFilesAlone = target ? target !== '-' : !insideTmux();
  try {
    const { report } = await reportForLine(target, { ...options, statusLine, mayBeEmpty: true });
    return {
      parts: lineParts(report, width),
      until: restsOnFilesAlone ? lineHoldsUntil(report) : undefined,
      finishedAgents: new Set(report.subagents.flatMap(({ id, status }) => (status === 'running' ? [] : id))),
    };
  } catch (error) {
    if (!(error instanceof NoSession)) throw error;
    return { parts: [{ name: 'note', text: cut('no session', width) }] };
  }
}

async function lineOfAll(options: LineOptions): Promise<MadeLine> {
  const { clients, width, now } = options;
  const { spentToday } = await import('../runtime/history/spent-today.ts');
  const statuses: (Status | undefined)[] = [];
  let until = midnightOf(now, 1);
  const live = liveSessionsOf(clients);
  for (const { sessionId: id, status } of live) {
    // Where the registry has no status, the records decide.
    const { report } = status ? {} : await reportForLine({ kind: 'session', id }, options);
    statuses.push(report?.session.status ?? status);
    if (report) until = Math.min(until, lineHoldsUntil(report) ?? now);
  }
  const liveIds = live.map(({ sessionId }) => sessionId);
  return { parts: allSessionsParts(statuses, await spentToday(options, liveIds, now), width), until };
}

/** Notes what the line rests on, so that the next call can repeat it. */
async function save(
  text: string,
  { until, finishedAgents }: MadeLine,
  { folder, clients, now }: LineOptions,
): Promise<void> {
  if (until === undefined) return;
  // The client writes a finished subagent's meta file again only when it wakes it, and then its transcript grows too.
  const isSettled = (path: string) => finishedAgents?.has(/\/agent-([^/]+)\.meta\.json$/.exec(path)?.[1] ?? '');
  const matters = (path: string) => !path.startsWith('/proc/') && !path.startsWith(folder) && !isSettled(path);
  const files = statesOfFiles(new Map([...filesLookedAt()].filter(([path]) => matters(path))));
  // Nobody here can ask whether a client in another container lives.
  if (!files || clients.some(({ isForeign }) => isForeign)) return;
  const processes = clients.filter(({ alive }) => alive).map(({ pid, procStart }) => ({ pid, procStart }));
  await saveLastLine({ text: outputLine(text), from: now, until: Math.min(until, now + DAY), files, processes });
}

export async function printLine(named: string | undefined, flags: LineFlags): Promise<void> {
  if (flags.all && named !== undefined) throw new InputError('--all covers every live session, so it takes no target');
  const monitoring = monitorOptions(flags);
  const options = {
    ...monitoring,
    folder: cacheFolder(monitoring.home.home, 'line'),
    clients: clientsIn(monitoring),
    width: Number(process.env.COLUMNS) > 0 ? Number(process.env.COLUMNS) : Infinity,
    now: Date.now(),
    stretchRecords: STRETCH_RECORDS,
  };
  const made = await (flags.all ? lineOfAll(options) : lineOfOne(named, options));
  const text = flags.tmux ? tmuxLine(made.parts) : plainLine(made.parts);
  printLines([text]);
  await save(text, made, options);
}
