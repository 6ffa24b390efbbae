// What the person is looking at, and what the keys can do to it. It draws rows of text, and knows nothing of Ink.
import { SECOND } from '../basics/figures.ts';
import { Alerts } from '../monitor/alerts.ts';
import type { Channel, Playback } from '../monitor/channel.ts';
import type { SessionList } from '../monitor/session-list.ts';
import { type Problem, problemsOf } from '../report/problems.ts';
import type { Report } from '../report/report.ts';
import { compose } from './compose.ts';
import type { AdviceReader } from './details/advice.ts';
import { pageOf } from './details/index.ts';
import type { Line, Size } from './draw/line.ts';
import { BINDINGS, handleKey, hintsFor } from './keys.ts';
import { PANE_NAMES } from './panes/index.ts';
import type { Shown } from './panes/pane.ts';
import { helpPage } from './views/help.ts';
import { Overview } from './views/overview.ts';
import { Pager } from './views/pager.ts';
import { Sessions } from './views/sessions.ts';
import { Timeline } from './views/timeline.ts';
import type { View } from './views/view.ts';

/** Everything that the screen can do to the world. */
export interface Host {
  quit(isInterrupt: boolean): void;
  suspend(): void;
  /** For when another program has written over the picture. */
  redraw(): void;
  copy(text: string): void;
  readonly readAdvice: AdviceReader;
  /** Absent without `--notify`. */
  readonly alert?: (text: string) => void;
  /** Absent in a demo, which never reads the user's home. */
  readonly listSessions?: () => SessionList;
  /** Absent outside tmux. */
  readonly jumpToPane?: (place: string) => boolean;
}

/** The header, the footer and the edges of a box. */
const CHROME_ROWS = 4;
/** Often enough for what is shown in minutes. */
const RESTING_FRAME = 10 * SECOND;

const hasClocks = ({ session, subagents }: Report) =>
  session.status === 'working' || subagents.some(({ status }) => status === 'running');

export class Screen {
  readonly host: Host;
  readonly overview = new Overview();
  /** Called whenever the picture may have changed. */
  onChange: () => void = () => {};
  channel: Channel | undefined;
  /** Over the overview, the topmost last. */
  #layers: View[] = [];
  #dismissed = new Set<string>();
  #message: string | undefined;
  #size: Size = { width: 80, height: 24 };

  constructor(host: Host) {
    this.host = host;
  }

  get view(): View {
    return this.#layers.at(-1) ?? this.overview;
  }

  get sessions(): Sessions | undefined {
    return this.view instanceof Sessions ? this.view : undefined;
  }

  get playback(): Playback | undefined {
    return this.channel?.playback;
  }

  get problem(): Problem | undefined {
    const { subject } = this.view;
    return subject?.kind === 'problem' ? this.#shown?.problems.find(({ key }) => key === subject.key) : undefined;
  }

  get pageHeight(): number {
    return Math.max(2, this.#size.height - CHROME_ROWS);
  }

  get hasRun(): boolean {
    return this.channel?.scene.state === 'ready';
  }

  get canGoBack(): boolean {
    return this.#layers.length > (this.channel ? 0 : 1);
  }

  get canListSessions(): boolean {
    return this.host.listSessions !== undefined && this.channel !== undefined;
  }

  get canJump(): boolean {
    return this.host.jumpToPane !== undefined && this.sessions?.selected?.tmux !== undefined;
  }

  get #shown(): Shown | undefined {
    const { scene, now = 0 } = this.channel ?? {};
    if (scene?.state !== 'ready') return undefined;
    const all = problemsOf(scene.report);
    const problems = all.filter(({ key }) => !this.#dismissed.has(this.#dismissalOf(key)));
    return { report: scene.report, now, problems, dismissedCount: all.length - problems.length };
  }

  tune(channel: Channel, onScene?: () => void): void {
    this.close();
    this.channel = channel;
    const alerts = new Alerts(channel.now);
    let drawn: { report?: Report; at: number } = { at: 0 };
    channel.start(() => {
      const { scene, playback, now } = channel;
      for (const text of alerts.newsIn(scene)) this.host.alert?.(text);
      onScene?.();
      const report = scene.state === 'ready' ? scene.report : undefined;
      const isResting = report && report === drawn.report && !hasClocks(report) && !playback;
      if (isResting && now - drawn.at < RESTING_FRAME) return;
      drawn = { report, at: now };
      this.onChange();
    });
  }

  close(): void {
    this.channel?.stop();
    this.#closeFrom(0);
  }

  draw(size: Size): Line[] {
    this.#size = size;
    const { view, playback } = this;
    const footer = () => ({ hints: hintsFor(this), message: this.#message, playback });
    return compose({ view, shown: this.#shown, scene: this.channel?.scene, footer }, size);
  }

  press(key: string): void {
    this.#message = undefined;
    if (!this.sessions?.type(key)) handleKey(this, key);
    this.onChange();
  }

  focus(index: number): void {
    this.#closeFrom(0);
    this.overview.focus = PANE_NAMES[index] ?? this.overview.focus;
  }

  back(): void {
    this.#closeFrom(this.#layers.length - 1);
  }

  /** Opens the view, goes back to it if it lies beneath, and closes it if it is on top. */
  toggle(name: 'timeline' | 'sessions' | 'help'): void {
    const depth = this.#layers.findIndex((view) => view.name === name);
    const list = this.host.listSessions;
    if (depth !== -1) this.#closeFrom(this.view.name === name ? depth : depth + 1);
    else if (name === 'timeline') this.#layers.push(new Timeline());
    else if (name === 'help') this.#layers.push(new Pager('help', (_, width) => helpPage(BINDINGS, width)));
    else if (list) this.#layers.push(new Sessions(list(), () => this.onChange()));
  }

  openDetails(): void {
    const { subject } = this.view;
    if (!subject) return;
    const page = (shown: Shown | undefined, width: number) =>
      shown && pageOf(subject, shown, width, this.host.readAdvice);
    this.#layers.push(new Pager('details', page, subject));
  }

  copyFix(): void {
    this.host.copy(this.problem?.fix ?? '');
    this.#message = "The fix was sent to the terminal's clipboard.";
  }

  dismiss(): void {
    this.#dismissed.add(this.#dismissalOf(this.problem?.key));
    if (this.view.name === 'details') this.back();
    this.#message = 'Dismissed. X brings it back.';
  }

  restoreDismissed(): void {
    this.#dismissed.clear();
  }

  attach(): void {
    const { list, selected } = this.sessions ?? {};
    const channel = selected && list?.channelFor(selected.id);
    if (channel) this.tune(channel);
  }

  jump(): void {
    const place = this.sessions?.selected?.tmux;
    if (place && !this.host.jumpToPane?.(place)) this.#message = 'That pane is not in this tmux server.';
  }

  /** A warning dismissed in one session still shows in the next. */
  #dismissalOf(key: string | undefined): string {
    const scene = this.channel?.scene;
    return `${scene?.state === 'ready' && scene.report.session.id}:${key}`;
  }

  #closeFrom(depth: number): void {
    for (const view of this.#layers.splice(depth)) view.close?.();
  }
}
