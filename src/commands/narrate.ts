import { InputError } from '../basics/errors.ts';
import { SECOND } from '../basics/figures.ts';
import { awaitedInWords } from '../outputs/notices.ts';
import { Ticker } from '../outputs/ticker.ts';
import { Alerts } from '../runtime/monitor/alerts.ts';
import type { Channel } from '../runtime/monitor/channel.ts';
import { alertHandler } from './alert-handler.ts';
import { tellUnmatchedPrices } from './options.ts';
import { onClosedOutput, printLines } from './output.ts';
import { Remarks } from './remarks.ts';
import type { ShowFlags } from './show-flags.ts';

/** A job takes a moment to write its first record, and that is not worth a remark. */
export const QUIET_START = 3 * SECOND;

/** Prints a line for each event until the run is over, or until nobody reads them. */
export function narrate(channel: Channel, flags: ShowFlags): Promise<void> {
  const ticker = new Ticker();
  const alerts = new Alerts(channel.now);
  const onAlert = alertHandler(flags);
  const remarks = new Remarks();

  return new Promise<void>((resolve, reject) => {
    let isDone = false;
    onClosedOutput(resolve);
    channel.start(() => {
      const { scene } = channel;
      if (isDone) return;
      if (onAlert) for (const alert of alerts.alertsIn(scene)) onAlert(alert);
      if (scene.state === 'waiting' && performance.now() > QUIET_START) {
        const { headline, notes } = awaitedInWords(scene.awaited);
        remarks.say(`${headline}. ${notes.join(' ')}`);
      }
      if (scene.state === 'failed' && scene.fatal) reject(new InputError(scene.message));
      else if (scene.state === 'failed') remarks.say(scene.message);
      if (scene.state !== 'ready') return;
      const caption = channel.playback?.caption?.now;
      if (caption) remarks.say(`demo: ${caption}`);
      const lines = ticker.linesFor(scene.report, channel.now, scene.over);
      if (lines.length > 0) printLines(lines);
      isDone = scene.over;
      if (!isDone) return;
      tellUnmatchedPrices(flags, scene.report.cost.byModel.keys());
      resolve();
    });
  }).finally(() => channel.stop());
}
