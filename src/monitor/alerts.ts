// What is worth a bell: each thing once, and nothing that was already so when crewtop came.
import type { Report } from '../report/report.ts';
import { projectName, statusInWords, totalInWords } from '../report/words.ts';
import type { Scene } from './channel.ts';

function statusAlert(report: Report): string | undefined {
  const { session } = report;
  if (session.status === 'waiting') return statusInWords(session);
  if (session.status === 'lost') return 'stopped without finishing';
  // A failed run rings as its error.
  return session.status === 'ended' && session.outcome !== 'error' ? `ended, ${totalInWords(report)}` : undefined;
}

export class Alerts {
  readonly #since: number;
  readonly #raised = new Set<string>();
  #hasWaited = false;
  #session: Report['session'] | undefined;

  constructor(since: number) {
    this.#since = since;
  }

  newsIn(scene: Scene): string[] {
    this.#hasWaited ||= scene.state === 'waiting';
    if (scene.state !== 'ready') return [];
    const { report } = scene;
    const { session } = report;
    const before = this.#session?.id === session.id ? this.#session : undefined;
    this.#session = session;

    const status = session.status === before?.status ? undefined : statusAlert(report);
    const news = status ? [status] : [];
    for (const { severity, key, code, at, message } of report.findings) {
      // Each turn that fails is news of its own.
      const identity = [session.id, key, code === 'run-failed' && (at ?? message)].join();
      if (severity !== 'error' || this.#raised.has(identity)) continue;
      this.#raised.add(identity);
      news.push(message);
    }
    const isHistory = !before && (session.startedAt ? session.startedAt < this.#since : !this.#hasWaited);
    return isHistory ? [] : news.map((text) => `${projectName(session.cwd) || 'Claude Code'}: ${text}`);
  }
}
