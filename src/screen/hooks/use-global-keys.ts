import type { Channel } from '../../runtime/monitor/channel.ts';
import { canGoBack, type Navigation, type View } from '../navigation.ts';
import { PANES } from '../panes/index.ts';
import { useKeys } from './use-keys.tsx';
import { useScreen } from './use-screen.ts';

/** Views of the attached run, as against those of all sessions. */
const RUN_VIEWS: readonly View['name'][] = ['overview', 'details', 'turns', 'timeline', 'rules', 'help'];

/** The keys that belong to no one view. */
export function useGlobalKeys(navigation: Navigation, channel: Channel | undefined): void {
  const { host, dispatch, router, attach, say, copy } = useScreen();
  const toggle = (view: View) => dispatch({ type: 'toggle', view });
  const isOnRun = RUN_VIEWS.includes(navigation.views.at(-1)?.name ?? 'overview');
  const playback = isOnRun ? channel?.playback : undefined;
  const report = isOnRun && channel?.scene.state === 'ready' ? channel.scene.report : undefined;
  const hasRun = report !== undefined;
  const rule = report?.hidesConversation ? undefined : report?.whyItAsks?.rules;
  const others = channel?.others;
  useKeys({
    pause: playback && (() => playback.togglePause()),
    seek: playback && ((direction) => playback.seek(direction < 0 ? -1 : 1)),
    jump: playback && ((direction) => playback.jump(direction < 0 ? -1 : 1)),
    changeSpeed: playback && ((factor) => playback.changeSpeed(factor)),
    focus: hasRun && ((pane) => pane < PANES.length && dispatch({ type: 'focus', pane })),
    copyRule: rule !== undefined && (() => copy(rule, `for permissions.allow: ${rule}`)),
    restore: navigation.dismissed.length > 0 && (() => dispatch({ type: 'restore' })),
    turns: hasRun && (() => toggle({ name: 'turns' })),
    timeline: hasRun && (() => toggle({ name: 'timeline' })),
    rules: hasRun && host.readRules !== undefined && (() => toggle({ name: 'rules' })),
    sessions: host.openBoard !== undefined && channel !== undefined && (() => toggle({ name: 'sessions' })),
    history: host.history !== undefined && (() => toggle({ name: 'history' })),
    nextWaiting:
      Boolean(others?.waiting) &&
      (() => {
        const next = others?.next();
        if (next) attach(next);
      }),
    showClient:
      isOnRun &&
      host.isInTmux &&
      channel?.jumpToPane !== undefined &&
      (() => channel.jumpToPane?.() || say('Its pane is not in this tmux server.')),
    back: canGoBack(navigation) && (() => dispatch({ type: 'back' })),
    help: () => toggle({ name: 'help', actions: router.getHandled().filter((name) => name !== 'type') }),
    quit: (isInterrupt) => host.quit(isInterrupt === 1),
  });
}
