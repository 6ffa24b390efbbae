// Reads a target to its end, a slice at a time, to play it back.
import { clientsIn } from '../sources/registry.ts';
import { inputOf, parseTarget } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { nameOfInput, requireRecords } from './input-faults.ts';
import { SLICE_MS } from './paces.ts';
import type { Loader } from './player.ts';
import { recordingOf } from './recording.ts';

export function replayLoader(named: string, options: MonitorOptions): Loader {
  const { prices } = options;
  const clients = clientsIn(options);
  const attachment = new Attachment(inputOf(parseTarget(named, options, clients), options, clients), options);
  const { reader } = attachment;
  const name = nameOfInput(reader, options.redact);

  return () => {
    if (reader.pipe && !reader.pipe.closed) return { state: 'waiting', awaited: { kind: 'end', name } };
    if (!reader.pull(performance.now() + SLICE_MS)) return { state: 'loading', name, progress: reader.progress };
    requireRecords(reader);
    attachment.setClients(clients);
    attachment.readSetup();

    const { presence, client, workspace } = attachment;
    const surroundings = { now: Date.now(), presence, client, workspace, prices, writtenAt: reader.writtenAt };
    return recordingOf({ evidence: reader.evidence(), surroundings }, options);
  };
}
