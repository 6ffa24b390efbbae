// Every key. The handlers, the footer, the help screen and the manual's list all come from this table.
import type { Hint } from './footer.ts';
import { PANE_NAMES } from './panes/index.ts';
import type { Screen } from './screen.ts';
import type { View } from './views/view.ts';

export interface Binding {
  /** Each key, with the argument that it gives to `run`. */
  readonly keys: Readonly<Record<string, number>>;
  readonly label: string;
  readonly help: string;
  /** For the footer: the key as it is shown, its word, and how late it is left out. */
  readonly hint?: readonly [key: string, action: string, rank: number];
  /** The first binding of a key that applies takes it. */
  readonly applies?: (screen: Screen) => boolean;
  readonly run: (screen: Screen, argument: number) => void;
}

const isIn =
  (...names: View['name'][]) =>
  (screen: Screen) =>
    names.includes(screen.view.name);
const isPlaying = (screen: Screen) => screen.playback !== undefined && !screen.sessions;
const hasRun = (screen: Screen) => screen.hasRun && !screen.sessions;
const hasProblem = (screen: Screen) => screen.problem !== undefined;

export const BINDINGS: readonly Binding[] = [
  {
    keys: { ' ': 0 },
    label: 'Space',
    help: 'pause or resume a replay or demo',
    hint: ['space', 'pause', 2],
    applies: isPlaying,
    run: (screen) => screen.playback?.togglePause(),
  },
  {
    keys: { left: -1, right: 1 },
    label: '← →',
    help: 'seek in a replay or demo',
    hint: ['←→', 'seek', 3],
    applies: isPlaying,
    run: (screen, direction) => screen.playback?.seek(direction < 0 ? -1 : 1),
  },
  {
    keys: { '+': 2, '=': 2, '-': 0.5 },
    label: '+ -',
    help: 'play faster or slower',
    hint: ['+-', 'speed', 5],
    applies: isPlaying,
    run: (screen, factor) => screen.playback?.changeSpeed(factor),
  },
  {
    keys: Object.fromEntries(PANE_NAMES.map((_, index) => [index + 1, index])),
    label: '1-6',
    help: 'focus a pane',
    hint: ['1-6', 'focus', 4],
    applies: hasRun,
    run: (screen, index) => screen.focus(index),
  },
  {
    keys: { tab: 1, right: 1, l: 1, 'shift+tab': -1, left: -1, h: -1 },
    label: 'Tab ← → h l',
    help: 'focus the next or the previous pane',
    applies: isIn('overview'),
    run: (screen, by) => screen.overview.shiftFocus(by),
  },
  {
    keys: { down: 1, j: 1, up: -1, k: -1 },
    label: '↓ ↑ j k',
    help: 'move or scroll',
    hint: ['↓↑', 'move', 6],
    run: (screen, by) => screen.view.move(by),
  },
  {
    keys: { pagedown: 1, 'ctrl+d': 0.5, pageup: -1, 'ctrl+u': -0.5 },
    label: 'PgDn PgUp',
    help: 'move by a page',
    run: (screen, pages) => screen.view.move(Math.round(pages * screen.pageHeight)),
  },
  {
    keys: { home: -Infinity, g: -Infinity, end: Infinity, G: Infinity },
    label: 'g G',
    help: 'go to the first or the last row',
    run: (screen, by) => screen.view.move(by),
  },
  {
    keys: { enter: 0 },
    label: 'Enter',
    help: 'open the details of a row',
    hint: ['enter', 'details', 2],
    applies: (screen) => isIn('overview', 'timeline')(screen) && screen.hasRun && screen.view.subject !== undefined,
    run: (screen) => screen.openDetails(),
  },
  {
    keys: { y: 0 },
    label: 'y',
    help: "copy a warning's fix",
    hint: ['y', 'copy fix', 1],
    applies: hasProblem,
    run: (screen) => screen.copyFix(),
  },
  {
    keys: { x: 0 },
    label: 'x',
    help: 'dismiss a warning for this run',
    hint: ['x', 'dismiss', 1],
    applies: hasProblem,
    run: (screen) => screen.dismiss(),
  },
  {
    keys: { X: 0 },
    label: 'X',
    help: 'bring dismissed warnings back',
    run: (screen) => screen.restoreDismissed(),
  },
  {
    keys: { t: 0 },
    label: 't',
    help: 'show or hide the timeline',
    hint: ['t', 'timeline', 3],
    applies: hasRun,
    run: (screen) => screen.toggle('timeline'),
  },
  {
    keys: { s: 0 },
    label: 's',
    help: 'list all sessions',
    hint: ['s', 'sessions', 4],
    applies: (screen) => screen.canListSessions,
    run: (screen) => screen.toggle('sessions'),
  },
  {
    keys: { enter: 0 },
    label: 'Enter',
    help: 'in the list: attach to a session',
    hint: ['enter', 'attach', 1],
    applies: (screen) => screen.sessions?.selected !== undefined,
    run: (screen) => screen.attach(),
  },
  {
    keys: { '/': 0 },
    label: '/',
    help: 'in the list: filter by title, folder, id or status',
    hint: ['/', 'filter', 2],
    applies: isIn('sessions'),
    run: (screen) => screen.sessions?.startFilter(),
  },
  {
    keys: { p: 0, tab: 0 },
    label: 'p Tab',
    help: "in the list: jump to a session's tmux pane",
    hint: ['tab', 'its pane', 3],
    applies: (screen) => screen.canJump,
    run: (screen) => screen.jump(),
  },
  {
    keys: { escape: 0, backspace: 0 },
    label: 'Esc',
    help: 'go back',
    hint: ['esc', 'back', 1],
    applies: (screen) => screen.canGoBack,
    run: (screen) => screen.back(),
  },
  {
    keys: { '?': 0 },
    label: '?',
    help: 'show or hide the help',
    hint: ['?', 'help', 0],
    run: (screen) => screen.toggle('help'),
  },
  { keys: { 'ctrl+l': 0 }, label: 'Ctrl-L', help: 'draw the screen anew', run: (screen) => screen.host.redraw() },
  { keys: { 'ctrl+z': 0 }, label: 'Ctrl-Z', help: 'suspend', run: (screen) => screen.host.suspend() },
  {
    keys: { q: 0, 'ctrl+c': 1 },
    label: 'q Ctrl-C',
    help: 'quit',
    hint: ['q', 'quit', 0],
    run: (screen, isInterrupt) => screen.host.quit(isInterrupt === 1),
  },
];

const applying = (screen: Screen) => BINDINGS.filter(({ applies }) => applies?.(screen) ?? true);

export function handleKey(screen: Screen, key: string): void {
  const binding = applying(screen).find(({ keys }) => Object.hasOwn(keys, key));
  binding?.run(screen, binding.keys[key] ?? 0);
}

export function hintsFor(screen: Screen): Hint[] {
  const hints = applying(screen).flatMap(({ hint }) => (hint ? { key: hint[0], action: hint[1], rank: hint[2] } : []));
  // While the filter takes letters, they are not keys.
  return screen.sessions?.filter === undefined ? hints : hints.filter(({ key }) => key.length > 1);
}
