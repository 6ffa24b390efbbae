// File events are only wake-ups. Whoever is woken reads from its own offset, and a poll covers for a lost event.
import { basename } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { statOf } from './files.ts';

/** `name` is the changed file's, without its folder. `watched` is the followed path that reported it. */
type Listener = (name: string, watched: string) => void;

/** A watch dies with its file, and a new file is often given the inode of the one just removed. */
function identityOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats && `${stats.ino}:${stats.birthtimeMs}`;
}

interface Watch {
  readonly identity: string;
  readonly watcher: Promise<FSWatcher | undefined>;
}

export class Watcher {
  readonly #listener: Listener;
  readonly #watches = new Map<string, Watch>();
  /** False once the system has refused a watch, as it does when it runs out of them. */
  isReliable = true;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Watches those of the paths that exist, and no others. A folder is watched for its own entries only. */
  follow(paths: readonly string[]): void {
    const identities = new Map(paths.map((path) => [path, identityOf(path)]));
    for (const [path, { identity, watcher }] of this.#watches) {
      if (identities.get(path) === identity) continue;
      this.#watches.delete(path);
      watcher.then((open) => open?.close());
    }
    for (const [path, identity] of identities) {
      if (identity === undefined || this.#watches.has(path)) continue;
      this.#watches.set(path, { identity, watcher: this.#open(path).catch(this.#refused) });
    }
  }

  close(): void {
    this.follow([]);
  }

  readonly #refused = (): undefined => {
    this.isReliable = false;
  };

  async #open(path: string): Promise<FSWatcher> {
    // Loaded late, so that the first frame does not wait for it.
    const { watch } = await import('chokidar');
    // A folder's own raw events name its changed files, so they need no watches of their own.
    return watch(path, { depth: 0, ignoreInitial: true, ignored: (other) => other !== path })
      .on('raw', (_, name) => this.#listener(basename(name ?? path), path))
      .on('ready', () => this.#listener(basename(path), path))
      .on('error', this.#refused);
  }
}
