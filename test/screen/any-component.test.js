// Whatever works in Ink works in a pane. The app is mounted as the program mounts it.
import { PassThrough, Writable } from 'node:stream';
import { Text } from 'ink';
import Spinner from 'ink-spinner';
import { createElement } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChannelStore } from '../../src/screen/channel-store.ts';
import { Panel } from '../../src/screen/components/panel.tsx';
import { PANES } from '../../src/screen/panes/index.ts';
import { openTerminal } from '../../src/screen/terminal/index.tsx';
import { busyRun } from './runs.js';
import { channelOf } from './stage.js';

test('an ink-spinner in a bare Text spins', async () => {
  vi.spyOn(PANES[0], 'Component').mockImplementation(({ frame }) =>
    createElement(Panel, frame, createElement(Text, null, createElement(Spinner), ' spinning')),
  );
  const glyphs = new Set();
  const write = (output, _, done) => {
    for (const [, glyph] of output.matchAll(/(\S) spinning/g)) glyphs.add(glyph);
    done();
  };
  const stdout = Object.assign(new Writable({ decodeStrings: false, write }), { columns: 80, rows: 24, isTTY: true });
  const store = new ChannelStore();
  store.attach(channelOf(busyRun()));
  const app = openTerminal({ host: {}, store, stdout, keyboard: new PassThrough(), usesMouse: false });
  onTestFinished(() => [store.stop(), app.close()]);
  await expect.poll(() => glyphs.size, { timeout: 20_000 }).toBeGreaterThan(3);
});
