// The first titles in `crewtop sessions`, with 2,000 sessions in 200 projects. As after copying the client's home, every
// file is newer than its records, so that the files' times do not give the order.
import { inTurns, under } from './support/figures.mjs';
import { newHome } from './support/lab.mjs';
import { SmallSession } from './support/shapes.mjs';
import { inTerminal } from './support/terminal.mjs';

const [SESSIONS, PROJECTS] = [2000, 200];

export default async function* () {
  const home = newHome();
  for (let number = 1; number <= SESSIONS; number++) {
    const session = new SmallSession(home, { project: `project-${number % PROJECTS}`, number });
    session.append(session.prompt(`Task ${number}`), session.step(), session.done());
  }
  const open = () => inTerminal(['sessions'], { home }, (terminal) => terminal.press('Enter', /Task \d/));
  const [ms] = await inTurns(5, [open]);
  yield under("first titles of 2,000 sessions, after copying the client's home", ms, 1000, ' ms');
}
