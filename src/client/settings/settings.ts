import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import type { CustomPrices } from '../models/prices.ts';
import { anything, flag, maybe, parser, text } from '../parsing/schema.ts';
import { type PermissionSettings, permissionSettingsIn } from './permission-settings.ts';
import { readPricing } from './pricing.ts';
import { type KeyFault, keyFaults, syntaxFault } from './settings-faults.ts';

/** The only variables that are kept: the rest of an `env` may be secrets. */
const VARIABLES = [
  'ANTHROPIC_BASE_URL',
  'ANTHROPIC_MODEL',
  'ANTHROPIC_DEFAULT_MODEL',
  'ANTHROPIC_DEFAULT_HAIKU_MODEL',
  'ANTHROPIC_DEFAULT_SONNET_MODEL',
  'ANTHROPIC_DEFAULT_OPUS_MODEL',
  'ANTHROPIC_DEFAULT_FABLE_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
  'CLAUDE_CODE_DISABLE_ADVISOR_TOOL',
  'CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR',
  'CLAUDE_CODE_ENABLE_EXPERIMENTAL_ADVISOR_TOOL',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
  'CLAUDE_CODE_USE_ANTHROPIC_AWS',
  'CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD',
  'CLAUDE_CODE_USE_MANTLE',
  'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
  'DISABLE_TELEMETRY',
  'CLAUDE_CODE_AUTO_COMPACT_WINDOW',
  'CLAUDE_CODE_DISABLE_1M_CONTEXT',
  'CLAUDE_CODE_MAX_OUTPUT_TOKENS',
  'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE',
  'DISABLE_AUTO_COMPACT',
  'DISABLE_COMPACT',
] as const;
export type Variable = (typeof VARIABLES)[number];
export type Variables = Partial<Record<Variable, string>>;

export interface CompactionSettings {
  readonly enabled?: boolean;
  readonly window?: number;
  readonly windowByModel: readonly (readonly [model: string, window: number | 'auto'])[];
}

export interface Settings extends PermissionSettings {
  readonly model?: string;
  /** The definition that the main thread runs as. */
  readonly agent?: string;
  readonly advisorModel?: string;
  readonly availableModels?: readonly string[];
  readonly baseRef?: string;
  readonly env: Variables;
  readonly prices?: CustomPrices;
  readonly compaction?: CompactionSettings;
  /** Which of the keys that work only in some files are here. */
  readonly scopedKeys: readonly string[];
}

export const MANAGED_ONLY_KEYS = ['modelPricing', 'deniedModels', 'availableModelsMatch'];
const NOT_FOR_PROJECT_KEYS = ['autoMode'];

const MOST_FAULTS_NAMED = 3;

/** Forgiving, since `keyFaults` has already said what the client minds. */
const parseSettings = parser(() => {
  const window = maybe(z.int().check(z.gte(100_000)));
  const modelSettings = z.object({ autoCompactWindow: z.union([z.literal('auto'), window]) });
  return z.object({
    model: text,
    agent: text,
    advisorModel: text,
    availableModels: maybe(z.array(z.string())),
    env: maybe(z.record(z.string(), z.unknown())),
    worktree: maybe(z.object({ baseRef: text })),
    modelPricing: anything,
    autoCompactEnabled: flag,
    autoCompactWindow: window,
    modelSettings: maybe(z.record(z.string(), maybe(z.partial(modelSettings)))),
  });
});

/** An address may hold a password, so only its host is kept. */
const keptValue = (name: Variable, value: string) =>
  name === 'ANTHROPIC_BASE_URL' && value ? (URL.parse(value)?.host ?? 'invalid') : label(value);

/** An empty value is kept: it unsets the variable of a weaker file. */
export function pickVariables(env: Readonly<Record<string, unknown>>): Variables {
  const set = VARIABLES.filter((name) => env[name] !== undefined);
  return Object.fromEntries(set.map((name) => [name, keptValue(name, String(env[name]))]));
}

const optionalLabel = (value: string | null | undefined) => (typeof value === 'string' ? label(value) : undefined);

function settingsIn(raw: object): Settings {
  const data = parseSettings(raw) ?? {};
  return {
    model: optionalLabel(data.model),
    agent: optionalLabel(data.agent),
    advisorModel: optionalLabel(data.advisorModel),
    availableModels: data.availableModels?.map((model) => label(model)),
    baseRef: optionalLabel(data.worktree?.baseRef),
    ...permissionSettingsIn(raw),
    env: pickVariables(data.env ?? {}),
    prices: data.modelPricing ? readPricing(data.modelPricing)?.prices : undefined,
    compaction: {
      enabled: data.autoCompactEnabled ?? undefined,
      window: data.autoCompactWindow ?? undefined,
      windowByModel: Object.entries(data.modelSettings ?? {}).flatMap(([model, own]) =>
        own?.autoCompactWindow ? [[model, own.autoCompactWindow] as const] : [],
      ),
    },
    scopedKeys: [...MANAGED_ONLY_KEYS, ...NOT_FOR_PROJECT_KEYS].filter((key) => key in raw),
  };
}

export type SettingsRead =
  | { settings: Settings /** Only a managed file outlives these. */; faults?: readonly KeyFault[] }
  | { fault: string; since?: string };

/** The client keeps the valid keys of a managed file. Any other file it drops whole for one fault. */
export function readSettings(source: string, { managed = false } = {}): SettingsRead {
  let raw: unknown;
  try {
    raw = JSON.parse(source.trim() === '' ? '{}' : source);
  } catch (error) {
    return { fault: syntaxFault(source, error) };
  }
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) return { fault: 'the top level is not an object' };
  const faults = keyFaults(raw);
  if (faults.length === 0) return { settings: settingsIn(raw) };
  if (managed) return { settings: settingsIn(raw), faults };
  const named = faults.slice(0, MOST_FAULTS_NAMED).map(({ fault }) => fault);
  if (faults.length > named.length) named.push(`and ${faults.length - named.length} more`);
  return { fault: named.join('; '), since: faults.map(({ since = '' }) => since).sort()[0] || undefined };
}

const parseTrust = parser(() =>
  z.object({ projects: maybe(z.record(z.string(), maybe(z.object({ hasTrustDialogAccepted: flag })))) }),
);

/** The trusted folders in `.claude.json`. That file also holds sign-in data, so nothing else leaves here. */
export const readTrustedFolders = (raw: unknown): string[] =>
  Object.entries(parseTrust(raw)?.projects ?? {}).flatMap(([folder, entry]) =>
    entry?.hasTrustDialogAccepted ? folder : [],
  );
