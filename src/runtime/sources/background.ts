// A session that is sent to the background goes on as a job, under a new id that its transcript names.
import { everyHome, type Homes } from './client-home.ts';
import { transcriptOf } from './projects.ts';
import { type Client, liveClientOf } from './registry.ts';
import { cachedEndsOf } from './transcript-ends.ts';

/** The id under which a session goes on: its own, unless it was sent to the background and not resumed since. */
export function followToJob(sessionId: string, homes: Homes, clients: readonly Client[]): string {
  const fileOf = (id: string) => everyHome(homes).flatMap((home) => transcriptOf(home, id) ?? [])[0];
  const passed = new Set<string>();
  let id = sessionId;
  while (!passed.has(id) && !liveClientOf(id, clients)) {
    passed.add(id);
    const file = fileOf(id);
    const job = file && cachedEndsOf(file).continuedIn;
    if (job && (liveClientOf(job, clients) || fileOf(job))) id = job;
  }
  return id;
}
