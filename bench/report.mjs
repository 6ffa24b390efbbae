// `report --json` on 100 MB, in turns with ccusage.
import { ccusageOn } from './support/ccusage.mjs';
import { against, inTurns, noted } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { newHome, peakMegabytes, timeReport } from './support/lab.mjs';

export default async function* () {
  const session = new Session(newHome()).growTo(100);
  const [ours, theirs] = await inTurns(9, [() => timeReport(session), ccusageOn(session)]);
  yield against('cold `report --json`, 100 MB', ours, 3.5, 'ccusage', theirs);
  yield noted('its peak memory', peakMegabytes(['report', session.id, '--json'], session), ' MB');
}
