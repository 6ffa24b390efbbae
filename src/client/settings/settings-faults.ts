// What makes the client drop a settings file, in words that name the place and quote no value: one may be a secret.
import type * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { misplacedHook } from './misplaced-hooks.ts';
import { SETTINGS_TYPES } from './settings-types.ts';

export interface KeyFault {
  /** Dotted, such as `permissions.allow`. */
  readonly key: string;
  readonly fault: string;
  /** The first client that was seen to mind it, where an older one was seen not to. */
  readonly since?: string;
}

const SYNTAX_FAULTS: [RegExp, string][] = [
  [/\/[/*]/, 'a comment'],
  [/,(?=\s*[}\]])/, 'a trailing comma'],
];

export function syntaxFault(source: string, error: unknown): string {
  const bare = source.replace(/"(?:[^"\\\n]|\\.)*"/g, (string) => '_'.repeat(string.length));
  const onLine = (index: number) => `on line ${source.slice(0, index).split('\n').length}`;
  for (const [pattern, fault] of SYNTAX_FAULTS) {
    if (pattern.test(bare)) return `${fault} ${onLine(bare.search(pattern))}`;
  }
  const position = /at position (\d+)/.exec(String(error))?.[1];
  return position ? `invalid JSON ${onLine(Number(position))}` : 'invalid JSON';
}

/** Older clients pass over these keys. 2.1.177, 2.1.316 and 2.1.358 were tried. */
const NEWER_KEYS: [since: string, keys: string][] = [
  [
    '2.1.358',
    `allowNestedModelAccessUnderForceLogin customHeadersHelper disableReplyCheck disableWindowsBashCommandSplit
    downloadsMirrorUrl permissions.blockWritesOutsideWorkingDirectories permissions.denyInsteadOfPrompting
    permissions.webFetchAllowRulesSkipAsk sandbox.`,
  ],
  [
    '2.1.316',
    `additionalMarketplaces allowClaudeInChromeWithManagedMcp allowedMarketplaces attribution.sessionUrl
    attributionProject autoContinueAtUsageLimit autoMode.classifyAllShell bashEditDiffEnabled
    desktopSessionCleanupPeriodDays disableClaudeAiConnectors disableCommandPluginSources disableSideloadFlags
    emojiCompletionEnabled enableArtifact feedbackDrafts idleCompaction managedSourcesBehavior
    permissions.blockReadsOutsideWorkingDirectories precomputeCompactionEnabled processWrapper respondToBashCommands
    syncClaudeAi timeFormat timeZone workflowSizeGuideline`,
  ],
];

const firstMindedBy = (key: string) =>
  NEWER_KEYS.find(([, keys]) => keys.split(/\s+/).some((start) => key.startsWith(start)))?.[0];

const TYPE_NAMES: Record<string, string> = {
  array: 'an array',
  boolean: 'true or false',
  int: 'a whole number',
  object: 'an object',
  record: 'an object',
};

function inWords(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_small') return issue.origin === 'number' ? 'is too small' : 'is empty';
  if (issue.code === 'too_big') return 'is too large';
  if (issue.code === 'invalid_value') return `is not one of ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_union' && 'options' in issue) return `is not one of ${issue.options?.join(', ')}`;
  if (issue.code === 'invalid_type') return `is not ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
  return issue.code === 'invalid_format' && issue.format === 'url' ? 'is not a URL' : 'has a value of the wrong form';
}

export function keyFaults(settings: object): KeyFault[] {
  const faults = Object.entries(settings).flatMap(([name, value]): KeyFault[] => {
    const type = Object.hasOwn(SETTINGS_TYPES, name) ? SETTINGS_TYPES[name] : undefined;
    return (type?.().safeParse(value).error?.issues ?? []).map((issue) => {
      const key = label([name, ...issue.path].join('.'));
      return { key, fault: `"${key}" ${inWords(issue)}`, since: firstMindedBy(key) };
    });
  });
  const key = label(misplacedHook(settings)?.join('.') ?? '');
  if (!key) return faults;
  return [...faults, { key, fault: `"${key}" is a hook that is not under "hooks.<event>"`, since: '2.1.358' }];
}
