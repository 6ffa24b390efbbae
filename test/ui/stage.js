// A screen with a channel that the test controls, and a host that only takes notes.
import { renderToString } from 'ink';
import { createElement } from 'react';
import { vi } from 'vitest';
import { textOf } from '../../src/ui/draw/line.ts';
import { Screen } from '../../src/ui/screen.ts';
import { Picture } from '../../src/ui/terminal/picture.tsx';

export const ready = (report) => ({ state: 'ready', report, over: false });

export function stage(first, { size = [100, 40], playback, ...overrides } = {}) {
  const host = {
    quit: vi.fn(),
    suspend: vi.fn(),
    redraw: vi.fn(),
    copy: vi.fn(),
    readAdvice: vi.fn(() => 'Round last.'),
    ...overrides,
  };
  let listener;
  const channel = {
    scene: first.state ? first : ready(first),
    playback,
    get now() {
      return this.scene.report?.now ?? 0;
    },
    start(hear) {
      listener = hear;
      hear();
    },
    stop: vi.fn(),
  };
  const screen = new Screen(host);
  const rows = ([width, height] = size) => screen.draw({ width, height });
  screen.onChange = () => rows();
  screen.tune(channel);

  const staged = {
    host,
    screen,
    channel,
    rows,
    text: (at) => rows(at).map(textOf).join('\n'),
    /** As Ink draws it. */
    frame: (at = size) =>
      `${renderToString(createElement(Picture, { rows: rows(at), inColour: false }), { columns: at[0] })}\n`,
    /** The line that bears the pointer. */
    pointed: () => /[│┃]▸[^│┃]*/.exec(staged.text())?.[0],
    press(...keys) {
      for (const key of keys) screen.press(key);
      return staged;
    },
    show(next) {
      channel.scene = next.state ? next : ready(next);
      listener();
      return staged;
    },
  };
  return staged;
}

export const playing = (fields) => ({
  kind: 'demo',
  position: 12_000,
  length: 30_000,
  speed: 1,
  paused: false,
  togglePause: vi.fn(),
  seek: vi.fn(),
  changeSpeed: vi.fn(),
  ...fields,
});

/** Stands in for the session list, which has tests of its own. */
export function listOf(listings) {
  return {
    listings,
    place: '~/.claude/projects',
    start: vi.fn(),
    stop: vi.fn(),
    focusOn: vi.fn(),
    channelFor: vi.fn(),
  };
}

export const someSessions = (now = Date.now()) => [
  {
    id: '11111111-a',
    title: 'Fix the VAT rounding',
    cwd: '/home/dev/shop',
    status: 'waiting',
    waitingFor: 'permission prompt',
    model: 'claude-sonnet-4-6',
    cost: { usd: 0.54, basis: 'computed' },
    updatedAt: now - 5000,
    tmux: 'work:@1.%3',
  },
  {
    id: '22222222-b',
    title: '請求書の丸め誤差を直す',
    cwd: '/home/dev/billing/.claude/worktrees/fix',
    status: 'ended',
    outcome: 'error',
    model: 'claude-opus-4-6',
    cost: { usd: 112.3, basis: 'floor' },
    updatedAt: now - 7_500_000,
  },
  { id: '33333333-c', cwd: '/home/dev/blog', updatedAt: now - 400_000_000 },
];
