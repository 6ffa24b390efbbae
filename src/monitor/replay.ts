// Reads a target to its end, a slice at a time, to play it back.
import { InputError } from '../basics/errors.ts';
import { tilde } from '../sources/client-home.ts';
import { type Client, readRegistry } from '../sources/registry.ts';
import { type Input, parseTarget } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { Follower } from './follower.ts';
import { lackInWords, NoSession, nameOfInput } from './once.ts';
import type { Loader } from './player.ts';
import { recordingOf } from './recording.ts';

/** Reading gives way this often, so that keys and the progress bar keep working. */
const SLICE_MS = 50;

function inputOf(named: string, clients: readonly Client[], { home }: MonitorOptions): Input {
  const target = parseTarget(named, home, clients);
  if (target.kind !== 'folder') return target;
  const input = new Follower(target, home).choose(clients, undefined);
  if (!input) throw new NoSession(`no Claude Code session found for ${target.path} in ${tilde(home.projects, home)}`);
  return input;
}

export function replayLoader(named: string, options: MonitorOptions): Loader {
  const { home, prices, redact } = options;
  const clients = readRegistry(home);
  const attachment = new Attachment(inputOf(named, clients, options), options);
  const { feed } = attachment;
  const name = redact && feed.input.kind === 'file' ? 'the file' : nameOfInput(feed.input, home);

  return () => {
    if (feed.pipe && !feed.pipe.closed) {
      const notes = ['A replay plays a finished run. To watch one as it goes, use crewtop - instead.'];
      return { state: 'waiting', headline: `Waiting for the end of ${name}`, notes };
    }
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
