// Reads a target to its end, a slice at a time, to play it back.
import { clientsIn } from '../sources/registry.ts';
import { inputOf } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { nameOfInput, requireRecords } from './input-faults.ts';
import { SLICE_MS } from './paces.ts';
import type { Loader } from './player.ts';
import { recordingOf } from './recording.ts';

export function replayLoader(named: string, options: MonitorOptions): Loader {
  const clients = clientsIn(options);
  const attachment = new Attachment(inputOf(named, options, clients), options);
  const { reader } = attachment;
  const name = nameOfInput(reader, options.redact);

  return () => {
    if (reader.pipe && !reader.pipe.closed) return { state: 'waiting', awaited: { kind: 'end', name } };
    if (!reader.pull(performance.now() + SLICE_MS)) return { state: 'loading', name, progress: reader.progress };
    requireRecords(reader);
    attachment.setClients(clients);
    attachment.readSetup();

    // Today's plan limits say nothing of a run that is played back.
    const surroundings = { ...attachment.surroundings(Date.now()), keptLimits: undefined };
    return recordingOf({ evidence: reader.evidence(), surroundings }, options);
  };
}
