// The keys of a settings file that bear on permissions.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { anything, flag, maybe, parser, text } from '../parsing/schema.ts';

export const RULE_LISTS = ['allow', 'ask', 'deny'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export const PERMISSION_SWITCHES = [
  'blockReadsOutsideWorkingDirectories',
  'blockWritesOutsideWorkingDirectories',
  'denyInsteadOfPrompting',
  'disableAllHooks',
  'disableAutoMode',
  'disableBypassPermissionsMode',
  'sandbox',
] as const;
export type PermissionSwitch = (typeof PERMISSION_SWITCHES)[number];

const DECIDING_EVENTS = ['PreToolUse', 'PermissionRequest'] as const;

/** A hook that may allow or refuse a call. Its command is not kept, since that may hold a secret. */
export interface DecidingHook {
  readonly event: (typeof DECIDING_EVENTS)[number];
  readonly matcher: string;
}

export interface PermissionSettings {
  readonly rules: Readonly<Record<RuleList, readonly string[]>>;
  readonly defaultMode?: string;
  readonly managedRulesOnly?: boolean;
  readonly additionalDirectories?: readonly string[];
  /** Those that the file turns on or off. */
  readonly switches?: Readonly<Partial<Record<PermissionSwitch, boolean>>>;
  readonly hooks?: readonly DecidingHook[];
}

const parsePermissions = parser(() => {
  const list = maybe(z.custom<unknown[]>(Array.isArray));
  const matchers = maybe(z.array(z.object({ matcher: text, hooks: list })));
  return z.object({
    permissions: maybe(
      z.looseObject({ allow: list, ask: list, deny: list, additionalDirectories: list, defaultMode: text }),
    ),
    allowManagedPermissionRulesOnly: flag,
    disableAllHooks: flag,
    disableAutoMode: anything,
    sandbox: maybe(z.object({ enabled: flag })),
    hooks: maybe(z.object({ PreToolUse: matchers, PermissionRequest: matchers })),
  });
});

const textsIn = (list: readonly unknown[] | null | undefined) =>
  (list ?? []).filter((item) => typeof item === 'string');

export function permissionSettingsIn(raw: object): PermissionSettings {
  const { permissions, sandbox, hooks, allowManagedPermissionRulesOnly, ...topLevel } = parsePermissions(raw) ?? {};
  const values: Record<string, unknown> = { ...topLevel, ...permissions, sandbox: sandbox?.enabled };
  const set = PERMISSION_SWITCHES.filter((name) => values[name] !== undefined);
  return {
    rules: { allow: textsIn(permissions?.allow), ask: textsIn(permissions?.ask), deny: textsIn(permissions?.deny) },
    defaultMode: permissions?.defaultMode ? label(permissions.defaultMode) : undefined,
    managedRulesOnly: allowManagedPermissionRulesOnly === true,
    additionalDirectories: textsIn(permissions?.additionalDirectories),
    switches: Object.fromEntries(set.map((name) => [name, values[name] === true || values[name] === 'disable'])),
    hooks: DECIDING_EVENTS.flatMap((event) =>
      (hooks?.[event] ?? []).flatMap(({ matcher, hooks: run }) =>
        run?.length ? { event, matcher: matcher ?? '' } : [],
      ),
    ),
  };
}
