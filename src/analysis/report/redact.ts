// `--redact` hides every text but those in the fields listed here.
import { filterText } from '../../basics/text-filter.ts';
import type { Show } from '../findings/finding.ts';

export const HIDDEN = '[hidden]';

const FIELDS = {
  ids: 'id key thread threadOwners agentId parentId callId replyId taskId runId shellId wakes workflow hash sha commit',
  models: 'model models workModels requestedModel namedModel resolvedModel billedAs byModel from to value',
  names: 'type agentType tool hook server pending version clientVersion',
  fixedWords:
    'kind inputKind status state outcome basis costBasis cause role by source step winner witness stop git action mode permissionMode effort window reason severity code',
  // crewtop's own sentences. Whatever they quote has gone through `Show`.
  sentences: 'message evidence fix why ignoredRule gaps worktreesUnknown note flag',
};

export const PUBLIC_FIELDS: ReadonlySet<string> = new Set(Object.values(FIELDS).flatMap((names) => names.split(' ')));

export const textFilter = (redacting: boolean | undefined): Show => (redacting ? () => HIDDEN : (text) => text);

export const hide = (text: string | undefined): string | undefined => (text ? HIDDEN : text);

/** The client's stock reasons are plain words. Anything else may quote a command. */
const isStockReason = (reason: string) =>
  /^(permission prompt|input needed|dialog open|worker request|sandbox request)$/.test(reason);

export const hideReason = (reason: string | undefined): string | undefined =>
  reason && isStockReason(reason) ? reason : hide(reason);

export const redact = filterText(PUBLIC_FIELDS, (text, field) =>
  field === 'waitingFor' && isStockReason(text) ? text : HIDDEN,
);
