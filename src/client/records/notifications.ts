// The messages in which the client tells a thread that a task or a teammate has finished.
import * as z from 'zod/mini';
import { attempt } from '../../basics/errors.ts';
import { label } from '../../basics/excerpt.ts';
import { recordParser, text } from '../parsing/schema.ts';
import { exitCodeIn, finishOf, signalOf } from './background-tasks.ts';
import type { AgentState, Event } from './events.ts';
import { excerptOf, isPlausibleTime, type Row, type RowReader } from './row.ts';

const NOTIFICATION = /^\s*(\[SYSTEM NOTIFICATION[^\]]*\][^<]{0,1000})?<task-notification>/;
const TEAMMATE_MESSAGE = /^\s*([^<\n]{0,80}:\n)?<teammate-message /;

export const isNotification = (message: string): boolean => NOTIFICATION.test(message);
export const isFromTeammate = (message: string): boolean => TEAMMATE_MESSAGE.test(message);

/** From the first opening tag to the last closing one, since the text may hold such tags itself. */
export function textInTag(name: string, text: string): string | undefined {
  const [from, to] = [text.indexOf(`<${name}>`), text.lastIndexOf(`</${name}>`)];
  return from >= 0 && to > from ? text.slice(from + name.length + 2, to) : undefined;
}

/** The subagent's answer in its notification. */
export const resultIn = (notification: string): string | undefined =>
  textInTag('result', notification)?.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

/** One notification is queued, dequeued and delivered, maybe after its agent woke again: all are the same signal. */
export function readNotifications(message: string, row: Row): Event[] {
  if (!isNotification(message)) return [];
  return message.split(/(?<=<\/task-notification>)\s*(?=<task-notification>)/).flatMap((notification) => {
    const tag = (name: string) => new RegExp(`<${name}>([^<]*)</${name}>`).exec(notification)?.[1];
    const taskId = tag('task-id');
    if (!taskId) return [];
    const exitCode = exitCodeIn(/<summary>(.*?)<\/summary>/s.exec(notification)?.[1]);
    const agentCount = /^\d+$/.test(tag('agent_count') ?? '') ? Number(tag('agent_count')) : undefined;
    // A transcript tells of a monitor's expiry only as one of its events.
    const status = tag('event')?.startsWith('[Monitor expired') ? 'stopped' : tag('status');
    const answer = excerptOf(row, resultIn(notification));
    return finishOf(row, taskId, status, `${tag('tool-use-id')}:${tag('duration_ms')}`).map((signal) => ({
      ...signal,
      exitCode,
      agentCount,
      answer,
    }));
  });
}

const parseQueued = recordParser(() => z.object({ content: text }));

export const readQueue: RowReader = (raw, row) => readNotifications(parseQueued(raw)?.content ?? '', row);

const parseNotice = recordParser(() => z.object({ type: z.string(), timestamp: text, idleReason: text }));

const IDLE_STATES = new Map<unknown, AgentState>([
  ['failed', 'failed'],
  ['interrupted', 'stopped'],
]);

/** A teammate sends no task notification. Its idle notice is the only finish that is recorded. */
export function readTeammateNotices(message: string, row: Row): Event[] {
  const notices = message.matchAll(
    /<teammate-message teammate_id="([^"]+)"[^>]*>\s*(\{.*?\})\s*<\/teammate-message>/gs,
  );
  return [...notices].flatMap(([, name = '', body = ''], index) => {
    const notice = parseNotice(attempt(() => JSON.parse(body)));
    if (notice?.type !== 'idle_notification' && notice?.type !== 'shutdown_approved') return [];
    // The lead may get the notice long after it was sent, when the teammate is at work again.
    const sentAt = Date.parse(notice.timestamp ?? '');
    const at = isPlausibleTime(sentAt) ? Math.min(sentAt, row.at) : row.at;
    return signalOf(
      { ...row, at },
      label(name),
      IDLE_STATES.get(notice.idleReason) ?? 'completed',
      `${row.id}:${index}`,
    );
  });
}
