// Runs a LiveMonitor in a scratch home, and waits on what it shows.
import { test as base, expect } from 'vitest';
import { reportJson } from '../../src/outputs/json.ts';
import { LiveMonitor } from '../../src/runtime/monitor/live.ts';
import { attachOnce, completeReportOf } from '../../src/runtime/monitor/once.ts';
import { scratch } from './scratch.js';

/** Under the test's own limit, so that a failure says what was shown instead. */
const PATIENCE_MS = 25_000;

/** A scene with its report's JSON laid beside its own fields. */
const viewOf = ({ report, ...scene }) => ({ ...scene, ...(report && reportJson(report)) });

function observe(monitor) {
  const views = [];
  let onView;
  monitor.start(() => {
    views.push(viewOf(monitor.scene));
    onView?.();
  });

  /** Only what the listener was told of counts, so a change that nobody is told of fails. */
  const until = (check) =>
    new Promise((resolve, reject) => {
      let failure;
      const timer = setTimeout(() => reject(failure), PATIENCE_MS);
      onView = () => {
        try {
          check(views.at(-1));
          clearTimeout(timer);
          resolve(views.at(-1));
        } catch (error) {
          failure = error;
        }
      };
      onView();
    });

  return {
    monitor,
    views,
    until,
    shows: (part) => until((view) => expect(view).toMatchObject(part)),
    costs: (usd) => until((view) => expect(view.cost?.totalUsd).toBeCloseTo(usd, 9)),
    finds: (codes) => until((view) => expect(view.findings?.map(({ code }) => code)).toEqual(codes)),
    /** The view after two more updates, for showing that something has not changed. */
    later() {
      const count = views.length + 2;
      return until(() => expect(views.length).toBeGreaterThanOrEqual(count));
    },
  };
}

/** `follow(target, options, client)` starts a monitor on `home`, and stops it when the test ends. */
export const test = base.extend({
  home: ({ onTestFinished }, use) => use(scratch({ onTestFinished })),
  follow: async ({ home }, use) => {
    const monitors = [];
    await use((target, options, client) => {
      monitors.push(new LiveMonitor(target, { home: home.clientHome, ...options }, client));
      return observe(monitors.at(-1));
    });
    for (const monitor of monitors) monitor.stop();
  },
});

export const reportOnce = async (target, options) => completeReportOf(await attachOnce(target, options));

export const file = (path) => ({ kind: 'file', path });
export const folder = (path) => ({ kind: 'folder', path, implicit: false });

/** The options of `transcript` and `log` for a run that began a moment ago in the scratch project. */
export const here = (home, fields) => ({ cwd: home.cwd, start: Date.now() - 20_000, ...fields });

/** A living process with a registry entry. `exit` removes the entry, and `kill` leaves it behind. */
export function startClient(home, fields) {
  const { child, ended } = home.spawn('cat', []);
  const register = (changes) => home.register({ pid: child.pid, ...fields, ...changes });
  const entry = register();
  const kill = () => child.kill('SIGKILL') && ended;
  return {
    pid: child.pid,
    register,
    kill,
    exit() {
      home.remove(entry);
      return kill();
    },
  };
}
