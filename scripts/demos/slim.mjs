// Cuts a recorded file down to the records that crewtop reads, without the client's own prose.
import { readerOf } from '../../src/client/records/readers.ts';

const ATTACHMENTS = new Set(['model', 'queued_command', 'advisor_tool']);
const UNREAD_SYSTEM = new Set(['task_progress', 'background_tasks_changed', 'stop_hook_summary']);
const INIT_KEYS = /^(type|subtype|cwd|session_id|model|permissionMode|claude_code_version|uuid|timestamp|written_at)$/;
const SCRATCH_PATH_KEYS = new Set(['outputFile', 'output_file']);
const NOTIFICATION_TAGS = /<(task-id|tool-use-id|status|duration_ms)>[^<]*<\/\1>/g;
/** Longer than any id, path, scripted line or error of a command, and than the opening words that tell a denial's cause. */
const LONGEST_TEXT = 160;

function shortened(text) {
  if (text.trimStart().startsWith('<task-notification>'))
    return `<task-notification>${text.match(NOTIFICATION_TAGS).join('')}</task-notification>`;
  return text.length > LONGEST_TEXT ? `${/^.{0,80}?(?=\.\s|\n)|^.{80}/s.exec(text)[0]}…` : text;
}

const isRead = (type) => readerOf(type) !== readerOf('an unknown type');

const isNeeded = ({ type, subtype, attachment }) =>
  isRead(type) && !UNREAD_SYSTEM.has(subtype) && (!attachment || ATTACHMENTS.has(attachment.type));

function slimRecord(record) {
  if (record.subtype === 'init')
    return Object.fromEntries(Object.entries(record).filter(([key]) => INIT_KEYS.test(key)));
  if (record.attachment?.type !== 'model') return record;
  return { ...record, attachment: { type: 'model', identity: { modelId: record.attachment.identity.modelId } } };
}

function slimValue(key, value) {
  if (SCRATCH_PATH_KEYS.has(key)) return undefined;
  return typeof value === 'string' ? shortened(value) : value;
}

/** crewtop takes a parent that is nowhere for a lost row, so a row whose parent was dropped follows the last kept one. */
function relinked(records) {
  const kept = new Set(records.map(({ uuid }) => uuid));
  return records.map((record, index) => {
    if (!record.parentUuid || kept.has(record.parentUuid)) return record;
    return { ...record, parentUuid: records.slice(0, index).findLast((row) => 'parentUuid' in row)?.uuid ?? null };
  });
}

export function slimLines(text) {
  const records = text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return relinked(records.filter(isNeeded))
    .map((record) => `${JSON.stringify(slimRecord(record), slimValue)}\n`)
    .join('');
}
