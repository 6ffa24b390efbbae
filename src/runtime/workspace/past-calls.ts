// The calls in a project's transcripts, for counting how often each rule was used.

import { createReadStream } from 'node:fs';
import type { PastCall } from '../../analysis/permissions/proposals.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import type { Event } from '../../client/records/events.ts';
import { RecordReader } from '../../client/records/reader.ts';
import { modelParameter } from '../../client/rules/rules.ts';
import type { Homes } from '../sources/client-home.ts';
import { subagentFilesOf, transcriptsOfProject } from '../sources/projects.ts';

/** A stream gives way between its chunks, so the screen stays awake. */
async function readEvents(path: string, use: (event: Event) => void): Promise<void> {
  const scanner = new RecordScanner(new RecordReader({ path, depth: 'inputs' }, (_, __, event) => use(event)));
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) scanner.push(chunk);
  } catch (error) {
    // The client removes and moves transcripts at any time.
    if (!(error instanceof Error && 'syscall' in error)) throw error;
  }
  scanner.pause();
}

/** Of all threads. A call that a fork copied counts once. */
export async function readPastCalls(homes: Homes, folder: string): Promise<PastCall[]> {
  const calls = new Map<string, PastCall>();
  const transcripts = transcriptsOfProject(homes, folder, { most: Infinity });
  for (const { path } of transcripts.flatMap((main) => [main, ...subagentFilesOf(main)])) {
    const inFile = new Map<string, PastCall>();
    await readEvents(path, (event) => {
      const { id, at } = event;
      if (event.kind === 'call') {
        const { tool, subject = '', launch } = event;
        inFile.set(id, { tool, subject, parameter: modelParameter(launch?.model), at, wasApproved: false });
      }
      const approved = event.kind === 'answer' && event.wasApproved && inFile.get(id);
      if (approved) inFile.set(id, { ...approved, wasApproved: true });
    });
    // A relay may give the calls of different sessions one id, but only a copy has the same time too.
    for (const [id, call] of inFile) calls.set(`${id} ${call.at}`, call);
  }
  return [...calls.values()];
}
