// A bundled run: its transcripts, its log if it was a job, and the project as it stood at each moment.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportOptions } from '../../analysis/report/build-report.ts';
import { InputError } from '../../basics/errors.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import { lackInWords } from '../../runtime/monitor/input-faults.ts';
import { type Recording, recordingOf, type Snapshot } from '../../runtime/monitor/recording.ts';
import { clientHome } from '../../runtime/sources/client-home.ts';
import { statOf } from '../../runtime/sources/files.ts';
import { InputReader } from '../../runtime/sources/input-reader.ts';
import { projectFolders, transcriptsIn } from '../../runtime/sources/projects.ts';
import { CAPTIONS } from './captions.ts';
import { subtitled } from './subtitles.ts';

export const DEMO_NAMES = [...CAPTIONS.keys()];

export interface DemoOptions extends ReportOptions {
  readonly prices?: CustomPrices;
}

/** `demos` is the folder that holds them all. */
export function demoRecording(name: string, demos: string, options: DemoOptions = {}): Recording {
  const captions = CAPTIONS.get(name);
  if (!captions) throw new InputError(`there is no demo called "${name}". Choose one of: ${DEMO_NAMES.join(', ')}`);

  const folder = join(demos, name);
  // The demo's folder stands in for the client's, so nothing leads to the user's own.
  const home = clientHome({ HOME: folder, CLAUDE_CONFIG_DIR: folder, CREWTOP_MANAGED_DIR: folder });
  const log = join(folder, 'job.jsonl');
  const transcript = statOf(log) ? undefined : projectFolders(home).flatMap((project) => transcriptsIn(project))[0];
  const reader = new InputReader({ kind: 'file', path: transcript?.path ?? log }, home);
  reader.pull();
  if (reader.lack) throw new InputError(`the demos are not installed in ${demos}: ${lackInWords(reader)}`);

  const snapshots: Snapshot[] = JSON.parse(readFileSync(join(folder, 'workspace.json'), 'utf8'));
  const surroundings = { now: Date.now(), presence: { kind: 'gone' }, prices: options.prices } as const;
  return subtitled(recordingOf({ evidence: reader.evidence(), surroundings, snapshots }, options), captions);
}
