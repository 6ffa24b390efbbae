// The app mounted in ink-testing-library, with a channel that the test controls and a host that only takes notes.
import { setImmediate } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { createElement } from 'react';
import { onTestFinished, vi } from 'vitest';
import { App } from '../../src/screen/app.tsx';
import { ChannelStore } from '../../src/screen/channel-store.ts';

const BYTES = {
  up: '\u001b[A',
  down: '\u001b[B',
  right: '\u001b[C',
  left: '\u001b[D',
  home: '\u001b[H',
  end: '\u001b[F',
  pageup: '\u001b[5~',
  pagedown: '\u001b[6~',
  'shift+tab': '\u001b[Z',
  tab: '\t',
  enter: '\r',
  // In the kitty protocol's form, since Ink waits on a timer to tell a lone ESC from the start of a sequence.
  escape: '\u001b[27u',
  backspace: '\u007f',
};

const bytesOf = (key) => BYTES[key] ?? (key.startsWith('ctrl+') ? String.fromCharCode(key.charCodeAt(5) - 96) : key);

export const ready = (report) => ({ state: 'ready', report, over: false });

/** A channel that shows a scene or a report until `show` gives it another. */
export function channelOf(first, fields) {
  let listener;
  return {
    scene: first.state ? first : ready(first),
    get now() {
      return this.scene.report?.now ?? 0;
    },
    start(hear) {
      listener = hear;
    },
    stop: vi.fn(),
    show(next) {
      this.scene = next.state ? next : ready(next);
      listener();
    },
    ...fields,
  };
}

/** Without `first`, the app opens on the board. Options other than these go into the host. */
export async function stage(first, { size = [100, 40], playback, others, ...overrides } = {}) {
  const host = {
    quit: vi.fn(),
    copy: vi.fn(),
    readAdvice: vi.fn(() => 'Round last.'),
    readText: ({ text }) => text,
    readCall: vi.fn(() => ({})),
    isInTmux: true,
    ...overrides,
  };
  const channel = first && channelOf(first, { playback, others });
  const store = new ChannelStore();
  if (channel) store.attach(channel);
  const app = render(null);
  const close = () => {
    store.stop();
    app.unmount();
    app.cleanup();
  };
  onTestFinished(close);

  /** Until no frame has come for several turns of the event loop. */
  async function settle() {
    for (let quiet = 0; quiet < 5; quiet++) {
      const count = app.frames.length;
      await setImmediate();
      if (app.frames.length > count) quiet = 0;
    }
    return staged;
  }
  const type = (bytes) => {
    app.stdin.write(bytes);
    return settle();
  };
  const text = () => stripVTControlCharacters(app.lastFrame());
  /** Sends a mouse button's press to the first cell of `words`. */
  const mouse = (button) => (words) => {
    const rows = text().split('\n');
    const row = rows.findIndex((content) => content.includes(words));
    if (row === -1) throw new Error(`${words} is not on the screen:\n${text()}`);
    return type(`\u001b[<${button};${rows[row].indexOf(words) + 1};${row + 1}M`);
  };

  const staged = {
    host,
    channel,
    frames: app.frames,
    text,
    type,
    close,
    click: mouse(0),
    wheelUp: mouse(64),
    wheelDown: mouse(65),
    footer: () => text().split('\n').at(-1),
    /** The line that bears the pointer. */
    pointed: () => /[│┃]▸[^│┃]*/.exec(text())?.[0],
    /** The name of the pane whose box has the focus. */
    focused: () => /┏━ \d (\w+)/.exec(text())?.[1],
    async press(...keys) {
      for (const key of keys) await type(bytesOf(key));
      return staged;
    },
    show(next) {
      channel.show(next);
      return settle();
    },
    resize([width, height]) {
      Object.defineProperty(app.stdout, 'columns', { value: width, configurable: true });
      app.rerender(createElement(App, { host, store, size: { width, height } }));
      return settle();
    },
  };
  return staged.resize(size);
}

export const playing = (fields) => ({
  kind: 'demo',
  position: 12_000,
  length: 30_000,
  speed: 1,
  paused: false,
  togglePause: vi.fn(),
  seek: vi.fn(),
  jump: vi.fn(),
  changeSpeed: vi.fn(),
  ...fields,
});
