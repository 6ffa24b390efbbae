// Where the client compacts the main thread. No record gives it: `test/client/models.check.mjs` finds it by trial.
import { LONG_WINDOW, STANDARD_WINDOW } from '../models/catalog.ts';
import { isAlias, isNamedBy, shortName } from '../models/identity.ts';
import { switchedOn, variable } from './effective.ts';
import type { Workspace } from './workspace.ts';

interface Thread {
  readonly model?: string;
  readonly contextWindow?: number;
  /** The client's. */
  readonly version?: string;
}

const LONG_MODELS = 'haiku-5-5 sonnet-5 sonnet-5-5 opus-4-7 opus-4-8 opus-5 opus-5-5 fable-5 fable-5-1'.split(' ');
const NEWEST_MODELS = ['sonnet-5-6', 'opus-5-6', 'fable-5-2'];
/** With `[1m]` these, like all older models, carry on until the API refuses, unless a window is set. */
const STANDARD_MODELS = ['sonnet-4-6', 'opus-4-6'];
const OLDER_MODELS = ['haiku-4-5', 'sonnet-4-5', 'opus-4-5'];

/** For each client that was tried, the 1M models that it knows, and how much of their window it uses by default. */
const CLIENTS = new Map([
  ['2.1.316', { longModels: LONG_MODELS, longWindow: LONG_WINDOW }],
  ['2.1.358', { longModels: [...LONG_MODELS, ...NEWEST_MODELS], longWindow: 400_000 }],
]);

const SMALLEST_WINDOW = 100_000;
/** The client keeps room for a reply, and a margin beside it. */
const REPLY_ROOM = 20_000;
const MARGIN = 13_000;

function isOffOrUntried(workspace: Workspace): boolean {
  const enabled = workspace.files.map(({ settings }) => settings.compaction?.enabled).find((on) => on !== undefined);
  return Boolean(
    enabled === false ||
      switchedOn(workspace, 'DISABLE_AUTO_COMPACT') ||
      switchedOn(workspace, 'DISABLE_COMPACT') ||
      variable(workspace, 'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'),
  );
}

/** The variable beats the files. Within a file, the model's own entry beats the general key. NaN if it cannot be told. */
function chosenWindow(workspace: Workspace, model: string): number | undefined {
  const fromVariable = variable(workspace, 'CLAUDE_CODE_AUTO_COMPACT_WINDOW')?.value;
  if (fromVariable) return Math.max(SMALLEST_WINDOW, Number(fromVariable.replace(/k$/i, '000')));
  for (const { settings } of workspace.files) {
    const { window, windowByModel = [] } = settings.compaction ?? {};
    const [name, chosen = window] = windowByModel.find(([key]) => isNamedBy(key, model)) ?? [];
    // An alias names only its family's newest model, which changes with the client.
    if (name && isAlias(name)) return Number.NaN;
    if (chosen) return chosen === 'auto' ? undefined : chosen;
  }
  return undefined;
}

/** The context size at which the client is expected to compact. Undefined where it does not, or was not tried. */
export function compactionPoint(
  { model, contextWindow, version = '' }: Thread,
  workspace?: Workspace,
): number | undefined {
  const client = CLIENTS.get(version);
  if (!client || !model || !contextWindow || (workspace && isOffOrUntried(workspace))) return undefined;
  const name = shortName(model);
  const isLong = client.longModels.includes(name);
  if (!isLong && !STANDARD_MODELS.includes(name) && !OLDER_MODELS.includes(name)) return undefined;

  const limit = workspace && switchedOn(workspace, 'CLAUDE_CODE_DISABLE_1M_CONTEXT') ? STANDARD_WINDOW : contextWindow;
  const isStandard = STANDARD_MODELS.includes(name) && limit === STANDARD_WINDOW;
  const byDefault = isLong ? client.longWindow : isStandard ? STANDARD_WINDOW : undefined;
  const window = (workspace && chosenWindow(workspace, model)) ?? byDefault;
  if (!window) return undefined;
  const mostOutput = Number(workspace && variable(workspace, 'CLAUDE_CODE_MAX_OUTPUT_TOKENS')?.value) || REPLY_ROOM;
  return Math.min(window, limit) - Math.min(mostOutput, REPLY_ROOM) - MARGIN;
}
