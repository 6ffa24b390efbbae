// Every key. The footer and the help come from this table, and components handle keys with `useKeys`.

interface Binding {
  /** Each key, with the argument that it gives to the handler. */
  readonly keys: Readonly<Record<string, number>>;
  readonly label: string;
  readonly help: string;
  /** For the footer: the key as it is shown, its word, and its rank. The highest rank is left out first. */
  readonly hint?: readonly [key: string, word: string, rank: number];
}

const digitsUpTo = (last: number) => Object.fromEntries(Array.from({ length: last }, (_, index) => [index + 1, index]));

const TABLE = {
  pause: { keys: { ' ': 0 }, label: 'Space', help: 'pause or resume a replay', hint: ['space', 'pause', 2] },
  seek: { keys: { left: -1, right: 1 }, label: '← →', help: 'seek in a replay', hint: ['←→', 'seek', 3] },
  jump: {
    keys: { n: 1, N: -1 },
    label: 'n N',
    help: 'jump to the next or the previous event of a replay',
    hint: ['n', 'next event', 4],
  },
  changeSpeed: {
    keys: { '+': 2, '=': 2, '-': 0.5 },
    label: '+ -',
    help: 'play faster or slower',
    hint: ['+-', 'speed', 5],
  },
  focus: { keys: digitsUpTo(9), label: '1-9', help: 'focus a pane', hint: ['1-9', 'focus', 4] },
  shiftFocus: {
    keys: { tab: 1, right: 1, l: 1, 'shift+tab': -1, left: -1, h: -1 },
    label: 'Tab ← → h l',
    help: 'focus the next or the previous pane',
  },
  move: { keys: { down: 1, j: 1, up: -1, k: -1 }, label: '↓ ↑ j k', help: 'move or scroll', hint: ['↓↑', 'move', 7] },
  movePages: {
    keys: { pagedown: 1, 'ctrl+d': 0.5, pageup: -1, 'ctrl+u': -0.5 },
    label: 'PgDn PgUp',
    help: 'move by a page',
  },
  moveToEnd: { keys: { home: -1, g: -1, end: 1, G: 1 }, label: 'g G', help: 'go to the first or the last row' },
  open: { keys: { enter: 0 }, label: 'Enter', help: 'open the details', hint: ['enter', 'details', 2] },
  attach: { keys: { enter: 0 }, label: 'Enter', help: 'attach to a session', hint: ['enter', 'attach', 1] },
  openSessions: {
    keys: { enter: 0 },
    label: 'Enter',
    help: "list a history row's sessions",
    hint: ['enter', 'sessions', 1],
  },
  zoom: { keys: { z: 0 }, label: 'z', help: 'give the focused pane the whole screen', hint: ['z', 'zoom', 6] },
  filter: { keys: { '/': 0 }, label: '/', help: 'filter the list', hint: ['/', 'filter', 2] },
  failures: { keys: { f: 0 }, label: 'f', help: 'keep only the failures in Activity', hint: ['f', 'failures', 2] },
  tools: {
    keys: { d: 0 },
    label: 'd',
    help: 'count the calls by tool, MCP server and skill',
    hint: ['d', 'by tool', 3],
  },
  copyFix: { keys: { y: 0 }, label: 'y', help: "copy a warning's fix", hint: ['y', 'copy fix', 1] },
  copyRule: { keys: { y: 0 }, label: 'y', help: 'copy a permission rule', hint: ['y', 'copy rule', 1] },
  dismiss: { keys: { x: 0 }, label: 'x', help: 'dismiss a warning for this run', hint: ['x', 'dismiss', 1] },
  restore: { keys: { X: 0 }, label: 'X', help: 'bring dismissed warnings back' },
  turns: { keys: { T: 0 }, label: 'T', help: 'show or hide the turns: a row for each prompt', hint: ['T', 'turns', 3] },
  timeline: { keys: { t: 0 }, label: 't', help: 'show or hide the timeline', hint: ['t', 'timeline', 4] },
  rules: { keys: { R: 0 }, label: 'R', help: 'show or hide the permission rules', hint: ['R', 'rules', 5] },
  sessions: { keys: { s: 0 }, label: 's', help: 'show or hide all sessions', hint: ['s', 'sessions', 4] },
  history: { keys: { H: 0 }, label: 'H', help: 'show or hide the history', hint: ['H', 'history', 4] },
  regroup: {
    keys: { b: 1, B: -1 },
    label: 'b B',
    help: 'group the history by the next or the previous key',
    hint: ['b', 'regroup', 2],
  },
  changePeriod: {
    keys: { d: 1, D: -1 },
    label: 'd D',
    help: 'give the history a shorter or a longer period',
    hint: ['d', 'period', 3],
  },
  nextWaiting: {
    keys: { w: 0 },
    label: 'w',
    help: 'go to the next session that waits for you',
    hint: ['w', 'next waiting', 1],
  },
  jumpToPane: {
    keys: { p: 0, tab: 0 },
    label: 'p Tab',
    help: "jump to a session's tmux pane",
    hint: ['tab', 'its pane', 3],
  },
  showClient: { keys: { p: 0 }, label: 'p', help: "jump to this session's tmux pane", hint: ['p', 'its pane', 2] },
  copyResume: {
    keys: { y: 0 },
    label: 'y',
    help: 'copy the command that resumes a session',
    hint: ['y', 'copy resume', 3],
  },
  resume: { keys: { o: 0 }, label: 'o', help: 'resume a session in a new tmux window', hint: ['o', 'resume', 3] },
  clearFilter: { keys: { escape: 0 }, label: 'Esc', help: 'clear the filter', hint: ['esc', 'clear', 1] },
  back: { keys: { escape: 0, backspace: 0 }, label: 'Esc', help: 'go back', hint: ['esc', 'back', 1] },
  help: { keys: { '?': 0 }, label: '?', help: 'show or hide the help', hint: ['?', 'help', 0] },
  redraw: { keys: { 'ctrl+l': 0 }, label: 'Ctrl-L', help: 'draw the screen again' },
  suspend: { keys: { 'ctrl+z': 0 }, label: 'Ctrl-Z', help: 'suspend' },
  quit: { keys: { q: 0, 'ctrl+c': 1 }, label: 'q Ctrl-C', help: 'quit', hint: ['q', 'quit', 0] },
} satisfies Record<string, Binding>;

export type Action = keyof typeof TABLE;

export const KEYS: Readonly<Record<Action, Binding>> = TABLE;

/** Where two actions share a key and both have a handler, the earlier one takes it. */
export const ACTIONS = Object.keys(KEYS) as Action[];
