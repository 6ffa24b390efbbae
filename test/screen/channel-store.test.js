import { expect, onTestFinished, test, vi } from 'vitest';
import { ChannelStore } from '../../src/screen/channel-store.ts';
import { START } from '../support/records.js';
import { busyRun, restingRun } from './runs.js';
import { channelOf } from './stage.js';

/** A store on a channel whose clock is the fake one. */
function storeOf(report, now) {
  vi.useFakeTimers({ now });
  onTestFinished(() => vi.useRealTimers());
  const channel = Object.defineProperty(channelOf(report), 'now', { get: () => Date.now() });
  const [store, heard] = [new ChannelStore(), vi.fn()];
  store.attach(channel);
  store.subscribe(heard);
  return { channel, heard };
}

test('an update that changes nothing makes no snapshot', () => {
  const report = busyRun();
  const { channel, heard } = storeOf(report, START + 30_000);
  channel.show(report);
  expect(heard).not.toHaveBeenCalled();
  channel.show(busyRun());
  expect(heard).toHaveBeenCalledOnce();
});

test('at rest the clock counts seconds, then fives, then minutes', () => {
  const report = restingRun();
  const { heard } = storeOf(report, report.session.statusSince);
  const ticksIn = (seconds) => {
    heard.mockClear();
    vi.advanceTimersByTime(seconds * 1000);
    return heard.mock.calls.length;
  };
  expect([ticksIn(10), ticksIn(50), ticksIn(600)]).toEqual([10, 10, 10]);
});
