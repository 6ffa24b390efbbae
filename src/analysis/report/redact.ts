// `--redact` hides every text but those in the fields listed here.
import { maskSecrets } from '../../basics/secrets.ts';
import { filterText } from '../../basics/text-filter.ts';
import type { Show } from '../findings/finding.ts';

export const HIDDEN = '[hidden]';

const FIELDS = {
  ids: 'id key thread threadOwners agentId subagentIds parentId callId replyId taskId runId shellId wakes workflow hash sha commit',
  models: 'model models workModels requestedModel namedModel resolvedModel billedAs byModel from to value',
  names: 'type agentType tool hook server pending version clientVersion',
  fixedWords:
    'kind inputKind status state outcome basis costBasis cause role by source step winner witness stop action mode permissionMode effort window reason severity code conduct hookStop stoppedFor',
  trust: 'checked result standing verdict blame runner runners program tally',
  // crewtop's own sentences. Whatever they quote has gone through `Show`.
  sentences: 'message evidence fix why ignoredRule gaps worktreesUnknown note flag',
};

export const PUBLIC_FIELDS: ReadonlySet<string> = new Set(Object.values(FIELDS).flatMap((names) => names.split(' ')));

export const textFilter = (redacting: boolean | undefined): Show => (redacting ? () => HIDDEN : maskSecrets);

export const hide = (text: string | undefined): string | undefined => (text ? HIDDEN : text);

/** The client's stock reasons are plain words. Anything else may quote a command. */
const isStockReason = (reason: string) =>
  /^(permission prompt|input needed|dialog open|worker request|sandbox request)$/.test(reason);

export const hideReason = (reason: string | undefined): string | undefined =>
  reason && isStockReason(reason) ? reason : hide(reason);

const redact = filterText(PUBLIC_FIELDS, (text, field) =>
  field === 'waitingFor' && isStockReason(text) ? text : HIDDEN,
);

const PATH_FIELDS = 'path file cwd startCwd branch url worktreePath unseenFiles files name waitingFor server';
const withoutConversation = filterText(new Set([...PUBLIC_FIELDS, ...PATH_FIELDS.split(' ')]), () => HIDDEN);

export interface Privacy {
  /** `--redact`: hide all private text. */
  readonly redact?: boolean;
  /** For what gets posted: hide prompts, replies, commands and tools' output, and keep paths. */
  readonly hideConversation?: boolean;
}

export const hiddenBy = <Value>(privacy: Privacy, value: Value): Value =>
  privacy.redact ? redact(value) : privacy.hideConversation ? withoutConversation(value) : value;
