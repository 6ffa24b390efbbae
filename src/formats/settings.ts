import * as z from 'zod/mini';
import { label } from '../basics/plain.ts';
import type { CustomPrices } from '../models/prices.ts';
import { readPricing } from './pricing.ts';
import { flag, maybe, parser } from './schema.ts';

/** The only variables that are kept: the rest of an `env` may be secrets. */
export const VARIABLES = [
  'ANTHROPIC_MODEL',
  'ANTHROPIC_DEFAULT_HAIKU_MODEL',
  'ANTHROPIC_DEFAULT_SONNET_MODEL',
  'ANTHROPIC_DEFAULT_OPUS_MODEL',
  'ANTHROPIC_DEFAULT_FABLE_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
  'CLAUDE_CODE_DISABLE_ADVISOR_TOOL',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
  'CLAUDE_CODE_USE_ANTHROPIC_AWS',
  'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
  'DISABLE_TELEMETRY',
] as const;
export type Variable = (typeof VARIABLES)[number];
export type Variables = Partial<Record<Variable, string>>;

export const RULE_LISTS = ['allow', 'ask', 'deny'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export interface Settings {
  readonly model?: string;
  readonly advisorModel?: string;
  readonly baseRef?: string;
  readonly defaultMode?: string;
  readonly rules: Readonly<Record<RuleList, readonly string[]>>;
  readonly managedRulesOnly?: boolean;
  readonly env: Variables;
  readonly prices?: CustomPrices;
  /** Which of the keys that work only in some files are here. */
  readonly scopedKeys: readonly string[];
}

export const MANAGED_ONLY_KEYS = ['modelPricing', 'deniedModels', 'availableModelsMatch'];
export const NOT_FOR_PROJECT_KEYS = ['autoMode'];

const MODES = ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'];

/** One of these keys with another type makes the client drop the whole file. Each was tried on it. */
const schema = () => {
  const [list, object] = [z.optional(z.array(z.unknown())), z.optional(z.record(z.string(), z.unknown()))];
  return z.looseObject({
    model: z.optional(z.string()),
    advisorModel: z.optional(z.string()),
    env: object,
    permissions: z.optional(z.object({ allow: list, ask: list, deny: list, defaultMode: z.optional(z.enum(MODES)) })),
    worktree: z.optional(z.object({ baseRef: z.optional(z.enum(['fresh', 'head'])) })),
    statusLine: object,
    enabledPlugins: object,
    fallbackModel: list,
    availableModels: list,
    cleanupPeriodDays: z.optional(z.number()),
    includeCoAuthoredBy: z.optional(z.boolean()),
  });
};

const FAULTS: [RegExp, string][] = [
  [/\/[/*]/, 'a comment'],
  [/,(?=\s*[}\]])/, 'a trailing comma'],
];

/** The parser's own message quotes the file, which may hold a secret. */
function syntaxFault(source: string, error: unknown): string {
  const bare = source.replace(/"(?:[^"\\\n]|\\.)*"/g, (string) => '_'.repeat(string.length));
  const onLine = (index: number) => `on line ${source.slice(0, index).split('\n').length}`;
  for (const [pattern, fault] of FAULTS) {
    if (pattern.test(bare)) return `${fault} ${onLine(bare.search(pattern))}`;
  }
  const position = /at position (\d+)/.exec(String(error))?.[1];
  return position ? `invalid JSON ${onLine(Number(position))}` : 'invalid JSON';
}

function typeFault({ path, ...issue }: z.core.$ZodIssue): string {
  const key = path.length > 0 ? `"${path.join('.')}"` : 'the top level';
  if (issue.code === 'invalid_value') return `${key} is not one of ${issue.values.join(', ')}`;
  const expected = issue.code === 'invalid_type' ? issue.expected.replace('record', 'object') : 'valid value';
  return `${key} is not ${/^[aeiou]/.test(expected) ? 'an' : 'a'} ${expected}`;
}

export function pickVariables(env: Readonly<Record<string, unknown>>): Variables {
  const set = VARIABLES.filter((name) => env[name] !== undefined && env[name] !== '');
  return Object.fromEntries(set.map((name) => [name, label(String(env[name]))]));
}

export function readSettings(source: string): { settings: Settings } | { fault: string } {
  let raw: unknown;
  try {
    raw = JSON.parse(source.trim() === '' ? '{}' : source);
  } catch (error) {
    return { fault: syntaxFault(source, error) };
  }
  const { data, error } = schema().safeParse(raw);
  if (!data) return { fault: error.issues.map(typeFault).join('; ') };
  const rules = (list: RuleList) => (data.permissions?.[list] ?? []).filter((rule) => typeof rule === 'string');
  const settings: Settings = {
    model: data.model && label(data.model),
    advisorModel: data.advisorModel && label(data.advisorModel),
    baseRef: data.worktree?.baseRef,
    defaultMode: data.permissions?.defaultMode,
    rules: { allow: rules('allow'), ask: rules('ask'), deny: rules('deny') },
    managedRulesOnly: data.allowManagedPermissionRulesOnly === true,
    env: pickVariables(data.env ?? {}),
    prices: data.modelPricing ? readPricing(data.modelPricing)?.prices : undefined,
    scopedKeys: [...MANAGED_ONLY_KEYS, ...NOT_FOR_PROJECT_KEYS].filter((key) => key in data),
  };
  return { settings };
}

const parseTrust = parser(() =>
  z.object({ projects: maybe(z.record(z.string(), maybe(z.object({ hasTrustDialogAccepted: flag })))) }),
);

/** The trusted folders in `.claude.json`. That file also holds sign-in data, so nothing else leaves here. */
export const readTrustedFolders = (raw: unknown): string[] =>
  Object.entries(parseTrust(raw)?.projects ?? {}).flatMap(([folder, entry]) =>
    entry?.hasTrustDialogAccepted ? folder : [],
  );
