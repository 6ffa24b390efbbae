// Reads a target to its end, a slice at a time, to play it back.
import { InputError } from '../../basics/errors.ts';
import { clientsIn } from '../sources/registry.ts';
import { inputOf, parseTarget } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { lackInWords } from './once.ts';
import { SLICE_MS } from './paces.ts';
import type { Loader } from './player.ts';
import { recordingOf } from './recording.ts';
import { nameOfReader } from './waiting.ts';

export function replayLoader(named: string, options: MonitorOptions): Loader {
  const { home, prices } = options;
  const clients = clientsIn(options);
  const attachment = new Attachment(inputOf(parseTarget(named, options, clients), options, clients), options);
  const { reader } = attachment;
  const name = nameOfReader(reader, options);

  return () => {
    if (reader.pipe && !reader.pipe.closed) return { state: 'waiting', awaited: { kind: 'end', name } };
    if (!reader.pull(performance.now() + SLICE_MS)) return { state: 'loading', name, progress: reader.progress };
    const lack = lackInWords(reader, home);
    if (lack) throw new InputError(lack);
    reader.checkSession();
    attachment.setClients(clients);
    attachment.readSetup();

    const { presence, client, workspace } = attachment;
    const surroundings = { now: Date.now(), presence, client, workspace, prices, writtenAt: reader.writtenAt };
    return recordingOf({ evidence: reader.evidence(), surroundings }, options);
  };
}
