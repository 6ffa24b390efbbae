// No poll runs here, so every name that is heard came from the system's own events.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Watcher } from '../../src/runtime/sources/watcher.ts';
import { scratch } from '../support/scratch.js';

function listen() {
  const heard = [];
  const watcher = new Watcher((name) => heard.push(name));
  onTestFinished(() => watcher.close());
  /** A watch takes a moment to open, so the change is made again until it is heard. */
  const hears = (name, change) =>
    vi.waitFor(
      () => {
        change();
        expect(heard).toContain(name);
      },
      { timeout: 20_000, interval: 20 },
    );
  return { watcher, heard, hears };
}

test('names the file that changed in a folder, and none in its subfolders', async () => {
  const home = scratch();
  const { watcher, heard, hears } = listen();
  home.write('logs/deep/inner.jsonl', '');
  watcher.follow([home.path('logs'), home.path('absent')]);
  await hears('job.jsonl', () => {
    home.append('logs/deep/inner.jsonl', 'x');
    home.append('logs/job.jsonl', 'x');
  });
  expect(heard).not.toContain('inner.jsonl');
  expect(watcher.isReliable).toBe(true);
});

test('wakes its listener once a watch is open, for what happened before that', async () => {
  const { watcher, hears } = listen();
  watcher.follow([scratch().write('job.jsonl', '')]);
  await hears('job.jsonl', () => {});
});

test('hears a folder that was removed and made again, even under the same inode', async () => {
  const home = scratch();
  const { watcher, heard, hears } = listen();
  const path = home.path('logs');
  fs.mkdirSync(path);
  watcher.follow([path]);
  await hears('first', () => home.append('logs/first', 'x'));
  heard.length = 0;
  await hears('first', () => home.remove(path));
  fs.mkdirSync(path);
  watcher.follow([path]);
  await hears('second', () => home.append('logs/second', 'x'));
});

test('lets go of what it is no longer asked to follow', async () => {
  const home = scratch();
  const { watcher, heard, hears } = listen();
  home.writeAll({ 'old/.keep': '', 'new/.keep': '' });
  watcher.follow([home.path('old')]);
  await hears('first', () => home.append('old/first', 'x'));
  watcher.follow([home.path('new')]);
  await hears('second', () => home.append('new/second', 'x'));
  home.append('old/unheard', 'x');
  await hears('third', () => home.append('new/third', 'x'));
  expect(heard).not.toContain('unheard');
});
