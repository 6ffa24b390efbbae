// The first list of `crewtop sessions`, with 2,000 sessions in 50 projects on disk.
import { inTurns, under } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome } from './support/lab.mjs';
import { inTerminal } from './support/terminal.mjs';

const [SESSIONS, PROJECTS] = [2000, 50];

export default async function* () {
  const home = newHome();
  const sessions = Array.from({ length: SESSIONS }, (_, index) =>
    new Session(home, { project: `project-${index % PROJECTS}`, number: index + 1 }).growTo(0.1),
  );
  const newest = sessions.at(-1);
  newest.goLive('busy').main.read();
  let costsMs;
  const open = () =>
    inTerminal(['sessions'], { home }, async (terminal) => {
      const ms = await terminal.press('Enter', /project-\d/);
      costsMs = ms + (await terminal.time(() => {}, newest.shownTotal));
      return ms;
    });
  const [ms] = await inTurns(5, [open]);
  yield under(`first list of ${SESSIONS} sessions`, ms, 1000, ' ms', `first cost at ${costsMs.toFixed(0)} ms`);
}
