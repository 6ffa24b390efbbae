import { replayLoader } from '../../src/runtime/monitor/replay.ts';

/** Reads a target in a scratch home to its end. */
export function load(home, target, options = {}) {
  const read = replayLoader(target, { home: home.clientHome, ...options });
  for (;;) {
    const loaded = read();
    if (!('state' in loaded)) return loaded;
  }
}

export const lastFrame = (recording) => recording.frameAt(recording.length);

/** The frames at even steps from the start, and the last one. */
export function framesOf(recording, step = 100) {
  const positions = Array.from({ length: Math.ceil(recording.length / step) }, (_, index) => index * step);
  return [...positions, recording.length].map((position) => ({ position, ...recording.frameAt(position) }));
}

/** Each value that the report takes in turn. */
export const course = (recording, valueIn) =>
  framesOf(recording)
    .map(({ report }) => valueIn(report))
    .filter((value, index, all) => index === 0 || JSON.stringify(value) !== JSON.stringify(all[index - 1]));
