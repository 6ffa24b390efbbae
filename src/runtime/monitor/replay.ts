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
  const { feed } = attachment;
  const name = nameOfReader(feed, options);

  return () => {
    if (feed.pipe && !feed.pipe.closed) return { state: 'waiting', awaited: { kind: 'end', name } };
    if (!feed.pull(performance.now() + SLICE_MS)) return { state: 'loading', name, progress: feed.progress };
    const lack = lackInWords(feed, home);
    if (lack) throw new InputError(lack);
    feed.checkSession();
    attachment.setClients(clients);
    attachment.readSetup();

    const { presence, client, workspace } = attachment;
    const surroundings = { now: Date.now(), presence, client, workspace, prices, writtenAt: feed.writtenAt };
    return recordingOf({ evidence: feed.evidence(), surroundings }, options);
  };
}
