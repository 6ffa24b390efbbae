// A user row that holds words: a prompt, a command, a subagent's brief, or a message from the client or a teammate.
import { label, labelOfEnds, NO_TEXT } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { noteOf, signalOf } from './background-tasks.ts';
import { type Event, MAIN, type Mark } from './events.ts';
import { readHookMessage } from './hooks.ts';
import { isFromTeammate, isNotification, readNotifications, readTeammateNotices, textInTag } from './notifications.ts';
import { excerptOf, markOf, type Row } from './row.ts';

interface Message {
  readonly text: string;
  /** Who the client says that it came from. */
  readonly sender?: string;
  /** The client put it into the conversation by itself. */
  readonly isInjected: boolean;
  /** It starts a turn that nobody typed, as a scheduled task does. */
  readonly isAutomatic: boolean;
}

const WAKING_SENDERS = new Set<unknown>(['coordinator', 'task-notification', 'peer', 'human']);

/** An editor or the client may put a block of its own before the person's words. */
export const ADDED_BLOCK = /^\s*<(ide_\w+|system-reminder)>/;
const COMMAND = /^\s*(<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<]*)</;

export function wordsIn(content: string | readonly { readonly text?: string | null }[]): string {
  if (typeof content === 'string') return content;
  const texts = content.flatMap(({ text }) => text || []);
  return texts.find((text) => !ADDED_BLOCK.test(text)) ?? texts[0] ?? '';
}

/** The client records a command in tags. Any other text is as typed already. */
export function asTyped(text: string): string {
  if (text.startsWith('<bash-input>')) return `!${textInTag('bash-input', text) ?? ''}`;
  const name = COMMAND.exec(text)?.[2];
  return name ? `/${name} ${textInTag('command-args', text) ?? ''}`.trim() : text;
}

export const typedPromptOf = (row: Row, text: string): Mark =>
  markOf(row, {
    type: 'prompt',
    text: labelOfEnds(text),
    source: row.source,
    automatic: false,
    size: Buffer.byteLength(text),
    isCommand: text.startsWith('/') || undefined,
  });

const automaticPromptOf = (row: Row, text: string): Mark =>
  markOf(row, { type: 'prompt', text: NO_TEXT, automatic: true, size: Buffer.byteLength(text) });

/** A command that the client runs by itself, or its output. */
export function readLocalCommand(text: string, row: Row): Event[] {
  const name = COMMAND.exec(text)?.[2];
  if (name) return [markOf(row, { type: 'command', name: label(name) })];
  const events: Event[] = [markOf(row, { type: 'command-output', hasFailed: /^<[\w-]+stderr>/.test(text) })];
  const [, agentId, skill = ''] =
    /<forked-skill-launch>\{"agentId":"(\w+)"(?:,"skillName":"([^"]*)")?/.exec(text) ?? [];
  if (agentId) events.push(noteOf(row, 'task', agentId, { description: `/${skill}`, background: true }));
  if (text.startsWith('<local-command-stdout>Set model to'))
    events.push(markOf(row, { type: 'command', name: 'model' }));
  return events;
}

/** A skill's row opens with its message, and is always sent. Of another command, only what follows tells. */
function readTypedCommand(text: string, row: Row): Event[] {
  const [, isSkill, name = text.startsWith('<bash-input>') ? '!' : undefined] = COMMAND.exec(text) ?? [];
  if (!name) return readLocalCommand(text, row);
  const command = { type: 'command', name: label(name) } as const;
  return isSkill
    ? [markOf(row, command), typedPromptOf(row, asTyped(text))]
    : [markOf(row, { ...command, typed: excerptOf(row, asTyped(text)) })];
}

/** After its brief, any message to a subagent sets it to work again. */
function readInSubagent({ text, sender }: Message, agentId: string, row: Row): Event[] {
  const isAddressed = WAKING_SENDERS.has(sender) || isNotification(text) || isFromTeammate(text);
  if (isAddressed && (sender === 'coordinator' || !row.opensThread || isNotification(text))) {
    return [...readNotifications(text, row), signalOf(row, agentId, 'running'), automaticPromptOf(row, text)];
  }
  if (!row.opensThread) return [];
  const brief = { text: labelOfEnds(text), source: row.source, hash: fingerprint(text), warmUp: text === 'Warmup' };
  return [markOf(row, { type: 'brief', ...brief }, agentId)];
}

export function readMessage(message: Message, row: Row): Event[] {
  const { text, sender, isInjected, isAutomatic } = message;
  if (text.startsWith('[Request interrupted')) return [markOf(row, { type: 'interrupt' })];
  const fromHook = sender === 'human' ? undefined : readHookMessage(text, row);
  if (fromHook) return [fromHook];
  if (row.thread !== MAIN) return readInSubagent(message, row.thread, row);
  if (sender !== 'human') {
    if (isNotification(text)) return [...readNotifications(text, row), automaticPromptOf(row, text)];
    if (isFromTeammate(text)) return [...readTeammateNotices(text, row), automaticPromptOf(row, text)];
    if (isAutomatic) return [automaticPromptOf(row, text)];
  }
  // A log gives no reason for a reply's end, so only this shows that the client asked for more, as after an output limit.
  if (isInjected) return row.origin === 'log' ? [markOf(row, { type: 'client-message' })] : [];
  return /^\s*<(command|local-command|bash)-/.test(text) ? readTypedCommand(text, row) : [typedPromptOf(row, text)];
}
