import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a loaded machine. Only a failure waits it out. */
const PATIENCE_MS = 60_000;

/** Polls `look` until it gives something truthy, and returns that. `complaint` words the failure. */
export async function waitFor(look, complaint) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(complaint());
    await sleep(100);
  }
}
