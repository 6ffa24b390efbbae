// From the command to a screen that shows the progress of reading 100 MB, and from a key to its answer meanwhile.
import { against, inTurns, noted, percentile } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { bareNode, newHome } from './support/lab.mjs';
import { inTerminal } from './support/terminal.mjs';

export default async function* () {
  const session = new Session(newHome()).growTo(100);
  const keys = [];
  const open = () =>
    inTerminal([session.id], session, async (terminal) => {
      const ms = await terminal.press('Enter', /Reading.*\d%/s);
      keys.push(await terminal.press('?', 'Help'));
      await terminal.shows(session.shownTotal);
      return ms;
    });
  const [first, node] = await inTurns(7, [open, bareNode]);
  yield against('first frame, 100 MB', first, 12, '`node -e 0`', node);
  yield noted('from a key to its answer, while it reads', percentile(keys, 0.5), ' ms');
}
