// A user row that holds words: a prompt, a command, a subagent's brief, or a message from the client or a teammate.
import { fingerprint, label } from '../../basics/plain.ts';
import { type Event, MAIN, type Mark } from './events.ts';
import { isFromTeammate, isNotification, readNotifications, readTeammateNotices } from './notifications.ts';
import { markOf, type Row } from './row.ts';
import { noteOf, signalOf } from './tasks.ts';

export interface Message {
  readonly text: string;
  /** Who the client says that it came from. */
  readonly sender?: string;
  /** The client put it into the conversation by itself. */
  readonly isInjected: boolean;
}

const WAKING_SENDERS = new Set<unknown>(['coordinator', 'task-notification', 'peer', 'human']);

export const promptOf = (row: Row, text: string): Mark =>
  markOf(row, { type: 'prompt', text: label(text, 120), automatic: false, size: Buffer.byteLength(text) });

const automaticPromptOf = (row: Row, text: string): Mark =>
  markOf(row, { type: 'prompt', text: '', automatic: true, size: Buffer.byteLength(text) });

export function readCommand(text: string, row: Row): Event[] {
  const forked = /<forked-skill-launch>\{"agentId":"(\w+)"(?:,"skillName":"([^"]*)")?/.exec(text);
  if (forked?.[1]) return [noteOf(row, 'task', forked[1], { description: `/${forked[2] ?? ''}`, background: true })];
  const name = /^\s*(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<]*)</.exec(text)?.[1];
  if (name) return [markOf(row, { type: 'command', name: label(name) })];
  return text.startsWith('<local-command-stdout>Set model to') ? [markOf(row, { type: 'command', name: 'model' })] : [];
}

/** After its brief, any message to a subagent sets it to work again. */
function readInSubagent({ text, sender }: Message, agentId: string, row: Row): Event[] {
  const isAddressed = WAKING_SENDERS.has(sender) || isNotification(text) || isFromTeammate(text);
  if (isAddressed && (sender === 'coordinator' || !row.opensThread || isNotification(text))) {
    return [...readNotifications(text, row), signalOf(row, agentId, 'running'), automaticPromptOf(row, text)];
  }
  if (!row.opensThread) return [];
  return [markOf(row, { type: 'brief', hash: fingerprint(text), warmUp: text === 'Warmup' }, agentId)];
}

export function readMessage(message: Message, row: Row): Event[] {
  const { text, sender, isInjected } = message;
  if (text.startsWith('[Request interrupted')) return [markOf(row, { type: 'interrupt' })];
  if (row.thread !== MAIN) return readInSubagent(message, row.thread, row);
  if (sender !== 'human') {
    if (isNotification(text)) return [...readNotifications(text, row), automaticPromptOf(row, text)];
    if (isFromTeammate(text)) return [...readTeammateNotices(text, row), automaticPromptOf(row, text)];
  }
  if (isInjected) return [];
  return /^\s*<(command|local-command|bash)-/.test(text) ? readCommand(text, row) : [promptOf(row, text)];
}
