// `--cast FILE`: films a replay without playing it, as fast as its frames can be drawn.

import { rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, InputError } from '../basics/errors.ts';
import { duration } from '../basics/figures.ts';
import { Asciicast } from '../outputs/asciicast.ts';
import type { PlaybackControls } from '../runtime/monitor/channel.ts';
import { type Loader, Player } from '../runtime/monitor/player.ts';
import type { Recording } from '../runtime/monitor/recording.ts';
import { statOf } from '../runtime/sources/files.ts';
import { leaveDeletedFolder } from '../runtime/sources/working-folder.ts';
import { whyInkCannotRun } from './has-screen.ts';
import { printRemark } from './output.ts';

/** Where stdout is no terminal. */
const DEFAULT_SIZE = { width: 100, height: 30 };
const FRAME_MS = 200;
/** A frame takes some 30 ms to draw, so a long run gets fewer in each second. */
const MOST_FRAMES = 1000;
const PIPE_POLL_MS = 50;

async function loadWhole(load: Loader): Promise<Recording> {
  for (;;) {
    const loaded = load();
    if (!('state' in loaded)) return loaded;
    if (loaded.state === 'waiting') await sleep(PIPE_POLL_MS);
  }
}

function write(path: string, text: string): void {
  const existing = statOf(path);
  try {
    // A pipe or a device loses nothing by being written to.
    writeFileSync(path, text, { flag: existing && !existing.isFile() ? 'w' : 'wx' });
  } catch (error) {
    throw new InputError(`cannot write --cast ${path}: ${causeOf(error)}`);
  }
}

/** A wrong path should fail before the filming, and not after it. */
function checkPath(path: string): void {
  const existing = statOf(path);
  if (existing?.isFile()) throw new InputError(`--cast ${path} exists. Name another file, or remove it.`);
  if (existing && !existing.isDirectory()) return;
  write(path, '');
  rmSync(path);
}

export async function cast(path: string, kind: PlaybackControls['kind'], load: Loader, speed = 1): Promise<void> {
  const obstacle = whyInkCannotRun();
  if (obstacle) throw new InputError(obstacle);
  checkPath(path);

  leaveDeletedFolder();
  // Ink colours its output only for a terminal, and decides that when it is loaded.
  if (!process.env.NO_COLOR) process.env.FORCE_COLOR ??= '1';
  const { openCamera } = await import('../screen/terminal/index.tsx');
  // Only now: under `ulimit -v` the scanner would take the room that Ink needs.
  const recording = await loadWhole(load);
  const { columns: width, rows: height } = process.stdout;
  const size = width && height ? { width, height } : DEFAULT_SIZE;
  const player = new Player(kind, () => recording, speed);
  const camera = openCamera(player, size);
  const film = new Asciicast(size);
  const lines = [film.header];
  try {
    const step = Math.max(FRAME_MS * speed, recording.length / MOST_FRAMES);
    for (let index = 0; index <= Math.ceil(recording.length / step); index++) {
      const position = Math.min(index * step, recording.length);
      player.holdAt(position);
      lines.push(film.frame(position / speed, await camera.frame()));
    }
  } finally {
    camera.close();
  }
  write(path, [...lines, film.end()].join(''));
  printRemark(`wrote ${duration(recording.length / speed)} to ${path}. Play it with asciinema.`);
}
