// The client drops a settings file that seems to hold a guarding hook in a place where hooks are not read.
import { GUARDING_EVENTS } from './settings-types.ts';

const EVENTS = new Set([
  ...GUARDING_EVENTS,
  ...`ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded Interrupt
  MessageDisplay Notification PermissionDenied PostCompact PostModelSwitch PostToolBatch PostToolUse PostToolUseFailure
  PreCompact PreModelSwitch SessionEnd SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted
  TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/),
]);

/** The user chooses the keys in these, so one may be called anything. */
const FREE_FORM = new Set(
  `enabledPlugins env extraKnownMarketplaces lspServers managedMcpServers mcpServers modelSettings pluginConfigs
  skillOverrides`.split(/\s+/),
);
const DEEPEST = 4;

type Path = readonly string[];

const isFilled = (value: unknown) => (Array.isArray(value) ? value.length > 0 : value !== null);
const isMatcher = ({ hooks }: { hooks?: unknown }) => Array.isArray(hooks) && hooks.length > 0;

/** A matcher is in order under an event. In `hooks`, the client takes any key that holds a list for one. */
const isUnderEvent = (path: Path) => path.some((key) => EVENTS.has(key)) || (path[0] === 'hooks' && path.length > 2);

/** Where `value` has a guarding event outside `hooks`, or a matcher under no event. */
export function misplacedHook(value: unknown, path: Path = []): Path | undefined {
  if (typeof value !== 'object' || value === null || path.length > DEEPEST) return undefined;
  if (isMatcher(value) && !isUnderEvent(path)) return [...path, 'hooks'];
  const isHooks = path.length === 1 && path[0] === 'hooks';
  // A list may hold thousands of rules, and none of them is a hook.
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    if (FREE_FORM.has(key)) continue;
    const isStray = !isHooks && GUARDING_EVENTS.includes(key) && isFilled(inner);
    const found = isStray ? [...path, key] : misplacedHook(inner, [...path, key]);
    if (found) return found;
  }
  return undefined;
}
