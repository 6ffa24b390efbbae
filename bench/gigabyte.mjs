// `report --json` on 1 GB, in turns with 100 MB.
import { against, inTurns, under } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome, peakMegabytes, timeReport } from './support/lab.mjs';

export default async function* () {
  const [large, small] = [1000, 100].map((megabytes) => new Session(newHome()).growTo(megabytes));
  const [largeMs, smallMs] = await inTurns(3, [() => timeReport(large), () => timeReport(small)]);
  yield against('`report --json`, 1 GB', largeMs, 11, '100 MB', smallMs);
  yield under('its peak memory', peakMegabytes(['report', large.id, '--json'], large), 200, ' MB');
}
