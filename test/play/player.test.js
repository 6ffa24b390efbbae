import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { InputError } from '../../src/basics/errors.ts';
import { Player } from '../../src/runtime/monitor/player.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const report = {};
const minute = { length: 60_000, frameAt: (position) => ({ now: 1e12 + position, report }) };

function started(load = () => minute, speed = undefined) {
  const player = new Player('replay', load, speed);
  const listener = vi.fn();
  player.start(listener);
  return { player, listener };
}

test('plays at its speed, on the clock of the run', () => {
  const { player } = started(undefined, 2);
  vi.advanceTimersByTime(1000);
  expect([player.playback.position, player.now]).toEqual([2000, 1e12 + 2000]);

  player.playback.changeSpeed(2);
  vi.advanceTimersByTime(1000);
  expect(player.playback).toMatchObject({ position: 6000, speed: 4 });
});

test('keeps its speed within bounds, unless it was started beyond them', () => {
  const speedAfter = (speed, factor) => {
    const { player } = started(undefined, speed);
    for (let press = 0; press < 20; press++) player.playback.changeSpeed(factor);
    return player.playback.speed;
  };
  expect([speedAfter(1, 2), speedAfter(1, 0.5), speedAfter(5000, 2)]).toEqual([1024, 1 / 8, 5000]);
});

test('has no timer while paused, and goes on from where it was', () => {
  const { player } = started();
  vi.advanceTimersByTime(1050);
  player.playback.togglePause();
  vi.advanceTimersByTime(1);
  expect(vi.getTimerCount()).toBe(0);

  vi.advanceTimersByTime(5000);
  player.playback.togglePause();
  vi.advanceTimersByTime(1000);
  expect(player.playback).toMatchObject({ position: 2050, paused: false });
});

test('seeks both ways while paused, and no further than the start', () => {
  const { player } = started();
  player.playback.togglePause();
  const positions = [1, 1, -1, -1, -1].map((direction) => {
    player.playback.seek(direction);
    return player.playback.position;
  });
  expect(positions).toEqual([3000, 6000, 3000, 0, 0]);
  vi.advanceTimersByTime(1);
  expect(vi.getTimerCount()).toBe(0);
});

test('builds one frame for a burst of seeks', () => {
  const frameAt = vi.fn(minute.frameAt);
  const { player } = started(() => ({ ...minute, frameAt }));
  frameAt.mockClear();
  for (let press = 0; press < 10; press++) player.playback.seek(1);
  vi.advanceTimersByTime(1);
  expect(frameAt.mock.calls).toEqual([[30_000]]);
});

test('jumps from event to event, pauses there, and stops at either end', () => {
  const { player } = started(() => ({ ...minute, eventPositions: () => [5000, 20_000] }));
  const positions = [1, 1, 1, -1, -1, -1].map((direction) => {
    player.playback.jump(direction);
    vi.advanceTimersByTime(500);
    return player.now - 1e12;
  });
  expect(positions).toEqual([5000, 20_000, 60_000, 20_000, 5000, 0]);
});

test('rests on its last frame, until a seek or the pause key plays it again', () => {
  const { player } = started();
  vi.runAllTimers();
  expect([player.scene.over, player.playback.position]).toEqual([true, 60_000]);

  player.playback.seek(-1);
  vi.advanceTimersByTime(1);
  expect(player.scene.over).toBe(false);
  vi.runAllTimers();
  expect(player.scene.over).toBe(true);

  player.playback.togglePause();
  vi.advanceTimersByTime(500);
  expect(player.playback).toMatchObject({ position: 500, paused: false });
});

test('keeps the same scene while nothing new is known', () => {
  const { player } = started();
  const { scene } = player;
  vi.advanceTimersByTime(1000);
  expect(player.scene).toBe(scene);
});

test('shows the progress of loading, and then starts from the beginning', () => {
  const loading = (progress) => ({ state: 'loading', name: 'big.jsonl', progress });
  const steps = [loading(0.3), loading(0.6), minute];
  const { player } = started(() => steps.shift());
  player.playback.changeSpeed(2);
  vi.advanceTimersToNextTimer();
  expect(player.scene).toEqual(loading(0.6));

  vi.advanceTimersToNextTimer();
  expect([player.scene.state, player.playback.position, player.playback.speed]).toEqual(['ready', 0, 2]);
});

test('gives up on a wrong target', () => {
  const { player } = started(() => {
    throw new InputError('no such file');
  });
  expect(player.scene).toEqual({ state: 'failed', message: 'no such file', fatal: true });
  expect(vi.getTimerCount()).toBe(0);
});

test('is silent once stopped', () => {
  const { player, listener } = started();
  player.stop();
  listener.mockClear();
  player.playback.seek(1);
  vi.runAllTimers();
  expect(listener).not.toHaveBeenCalled();
});
