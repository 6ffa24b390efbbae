// File events are only wake-ups. Whoever is woken reads from its own offset, and a poll covers for a lost event.
import { basename } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { statOf } from './files.ts';

/** `name` is the changed file's, without its folder. */
type Listener = (name: string) => void;

export class Watcher {
  readonly #listener: Listener;
  readonly #watches = new Map<string, { readonly inode: number; readonly watcher: Promise<FSWatcher | undefined> }>();
  /** False once the system has refused a watch, as it does when it runs out of them. */
  isReliable = true;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Watches those of the paths that exist, and no others. A folder is watched for its own entries only. */
  follow(paths: readonly string[]): void {
    const inodes = new Map(paths.map((path) => [path, statOf(path)?.ino]));
    for (const [path, { inode, watcher }] of this.#watches) {
      if (inodes.get(path) === inode) continue;
      this.#watches.delete(path);
      watcher.then((open) => open?.close());
    }
    for (const [path, inode] of inodes) {
      if (inode === undefined || this.#watches.has(path)) continue;
      this.#watches.set(path, { inode, watcher: this.#open(path).catch(this.#refused) });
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
      .on('raw', (_, name) => this.#listener(basename(name ?? path)))
      .on('ready', () => this.#listener(basename(path)))
      .on('error', this.#refused);
  }
}
