// Whose text each string of an event is.
import { type Replacements, replaceText, type TextMap } from '../../basics/private-text.ts';
import type { Event, Excerpt, ListedTask, Mark, Reply } from './events.ts';

export const EXCERPT_TEXT: TextMap<Excerpt> = { text: 'conversation', source: 'source' };

const FACT = { stretch: { path: 'name' } } as const;
const TASK: TextMap<ListedTask> = { subject: 'conversation' };
const COMMIT = { sha: 'public', subject: 'conversation' } as const;

export const REPLY_TEXT: TextMap<Reply> = {
  ...FACT,
  stop: 'public',
  skill: 'name',
  effort: 'public',
  branch: 'name',
  words: EXCERPT_TEXT,
};

export const MARK_TEXT: TextMap<Mark> = {
  ...FACT,
  ...EXCERPT_TEXT,
  name: 'name',
  typed: EXCERPT_TEXT,
  rule: 'public',
  evidence: 'conversation',
  tasks: TASK,
  window: 'public',
  hook: 'public',
  command: 'conversation',
  failed: { server: 'name', text: 'detail' },
  pending: 'name',
  connected: 'name',
  url: 'detail',
  branch: 'name',
  mode: 'public',
  from: 'public',
  to: 'public',
  reason: 'public',
  commit: 'public',
  file: 'detail',
  version: 'public',
};

const EVENT_TEXT: { readonly [Kind in Event['kind']]: TextMap<Extract<Event, { kind: Kind }>> } = {
  reply: REPLY_TEXT,
  mark: MARK_TEXT,
  call: {
    ...FACT,
    tool: 'public',
    summary: 'conversation',
    subject: 'conversation',
    source: 'source',
    launch: { type: 'public', description: 'conversation', name: 'name', brief: EXCERPT_TEXT },
    effects: {
      list: {
        command: 'conversation',
        input: 'conversation',
        subject: 'conversation',
        runner: 'public',
        program: 'public',
      },
    },
    file: 'detail',
    fileInCheckout: 'detail',
    taskChange: { subject: 'conversation', tasks: TASK },
    recipient: 'name',
    handback: EXCERPT_TEXT,
  },
  start: FACT,
  answer: {
    ...FACT,
    source: 'source',
    error: 'conversation',
    tasks: TASK,
    output: { signs: { runners: 'public' }, git: { made: COMMIT, listed: COMMIT } },
    wakes: 'public',
    commit: { sha: 'public', branch: 'name' },
  },
  refusal: { ...FACT, tool: 'public', summary: 'conversation', subject: 'conversation', feedback: 'conversation' },
  consult: FACT,
  advice: { ...FACT, error: 'detail', source: 'source' },
  note: {
    ...FACT,
    type: 'public',
    description: 'conversation',
    brief: EXCERPT_TEXT,
    answer: EXCERPT_TEXT,
    worktreePath: 'name',
    workflow: 'public',
    name: 'name',
  },
  signal: { ...FACT, answer: EXCERPT_TEXT },
  total: { ...FACT, result: { error: 'detail' } },
  extent: { ...FACT, firstCwd: 'name', cwd: 'name', version: 'public', branch: 'name' },
};

export const replaceEventText = (event: Event, replacements: Replacements): Event =>
  replaceText(event, EVENT_TEXT[event.kind] as TextMap<Event>, replacements);
