// What `--redact` hides, and what is left out of the outputs that get posted.
import type { Replacements } from '../../basics/private-text.ts';
import { maskSecrets } from '../../basics/secrets.ts';

export const HIDDEN = '[hidden]';

export interface Privacy {
  /** `--redact`: hide all of the user's text. */
  readonly redact?: boolean;
  /** For what gets posted: hide prompts, replies, commands and tools' output, and keep paths. */
  readonly hideConversation?: boolean;
}

const hidden = () => HIDDEN;

/** An MCP tool's name holds that of its server. */
const withoutServers = (text: string) => text.replace(/mcp__\S+?__/g, `mcp__${HIDDEN}__`);

const REDACTED: Replacements = { public: withoutServers, name: hidden, detail: hidden, conversation: hidden };
const POSTED: Replacements = { conversation: hidden };

export const replacementsFor = ({ redact, hideConversation }: Privacy): Replacements | undefined =>
  redact ? REDACTED : hideConversation ? POSTED : undefined;

export const textFilter = (isHiding: boolean | undefined) => (isHiding ? hidden : maskSecrets);

export const hide = (text: string | undefined): string | undefined => (text ? HIDDEN : text);

/** The client's stock reasons for waiting are plain words. Any other may quote a command. */
const STOCK_REASON = /^(permission prompt|input needed|dialog open|worker request|sandbox request)$/;

export const hideReason = (reason: string | undefined): string | undefined =>
  reason && STOCK_REASON.test(reason) ? reason : hide(reason);
