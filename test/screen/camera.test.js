import { expect, onTestFinished, test } from 'vitest';
import { openCamera } from '../../src/screen/terminal/camera.tsx';
import { busyRun, quietRun } from './runs.js';
import { channelOf, playing } from './stage.js';

test('the camera gives whole frames of a channel, without a terminal', async () => {
  const channel = channelOf(quietRun(), { playback: playing() });
  const camera = openCamera(channel, { width: 120, height: 20 });
  onTestFinished(camera.close);
  expect(await camera.frame()).toMatch(/Say hello[\s\S]*quit/);
  channel.show(busyRun());
  const frame = await camera.frame();
  expect(frame).toContain('Fix the VAT rounding');
  expect(frame.split('\n')).toHaveLength(20);
});
