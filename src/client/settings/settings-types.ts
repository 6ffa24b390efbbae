// The keys of a settings file whose wrong value makes the client drop the whole file. It forgives the other keys.
// `test/client/settings.check.mjs` tries wrong values at every place in the Agent SDK's `Settings` type on the client.
import * as z from 'zod/mini';

type Schema = z.ZodMiniType;

const text = z.string;
const flag = z.boolean;
const filled = () => text().check(z.minLength(1));
const texts = () => z.array(text());
const oneOf = (words: string) => z.enum(words.split(' '));
const mapOf = (value: Schema) => z.record(text(), value);
const positive = () => z.number().check(z.gt(0));
const between = (low: number, high: number) => z.number().check(z.gte(low), z.lte(high));

/** Gives each of the space-separated `keys` the same value. */
const each = <Value>(keys: string, value: Value) => Object.fromEntries(keys.split(/\s+/).map((key) => [key, value]));

function object(optional: Record<string, Schema>, required: Record<string, Schema> = {}) {
  const entries = Object.entries(optional).map(([key, schema]) => [key, z.optional(schema)] as const);
  return z.object({ ...Object.fromEntries(entries), ...required });
}

/** Objects that the value of `key` tells apart: for each value, the optional and the required fields. */
function kinds(key: string, fields: Record<string, [Record<string, Schema>, Record<string, Schema>]>): Schema {
  const [first, ...others] = Object.entries(fields).map(([kind, [optional, required]]) =>
    object(optional, { ...required, [key]: z.literal(kind) }),
  );
  return first ? z.discriminatedUnion(key, [first, ...others]) : z.never();
}

/** A hook under one of these may be what guards the permissions beside it, so a faulty one costs the file. */
export const GUARDING_EVENTS = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];

function hooks() {
  const shared = { ...each('if statusMessage', text()), timeout: positive(), once: flag() };
  const onFailure = oneOf('continue block');
  const shell = { args: texts(), shell: oneOf('bash powershell'), ...each('async asyncRewake', flag()) };
  const hook = kinds('type', {
    command: [{ ...shared, ...shell, onFailure }, { command: text() }],
    prompt: [{ ...shared, model: text(), continueOnBlock: flag() }, { prompt: text() }],
    agent: [{ ...shared, model: text() }, { prompt: text() }],
    http: [{ ...shared, onFailure, headers: mapOf(text()), allowedEnvVars: texts() }, { url: z.url() }],
    mcp_tool: [{ ...shared, input: object({}) }, each('server tool', text())],
  });
  const matchers = z.nullable(z.array(object({ matcher: text() }, { hooks: z.array(hook) })));
  return objectIfAny(object(each(GUARDING_EVENTS.join(' '), matchers)));
}

/** The client passes over a value that is no object at all. */
const objectIfAny = (schema: Schema) =>
  z.pipe(
    z.transform((value): unknown => (typeof value === 'object' && value && !Array.isArray(value) ? value : {})),
    schema,
  );

/** The items are not looked at, which saves time where there are thousands. */
const anyList = () =>
  z.pipe(
    z.transform((value) => (Array.isArray(value) ? [] : value)),
    z.array(z.unknown()),
  );

const permissions = () =>
  object({
    ...each('allow ask deny', anyList()),
    additionalDirectories: texts(),
    defaultMode: oneOf('default manual acceptEdits plan auto dontAsk bypassPermissions'),
    ...each('disableBypassPermissionsMode disableAutoMode', oneOf('disable')),
    ...each(
      `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
      webFetchAllowRulesSkipAsk`,
      flag(),
    ),
  });

function sandbox() {
  const variable = text().check(z.regex(/^[A-Za-z_]\w*$/));
  const awsPair = object({ sessionTokenVar: variable }, each('accessKeyIdVar secretAccessKeyVar', variable));
  const hasNoRepeat = (pair: object) => new Set(Object.values(pair)).size === Object.keys(pair).length;
  const mode = oneOf('deny mask');
  const paths = z.union([text(), texts().check(z.minLength(1))]);
  return object({
    ...each(
      `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
      allowManagedExcludedCommandsOnly`,
      flag(),
    ),
    excludedCommands: texts(),
    ignoreViolations: mapOf(texts()),
    ripgrep: object({ args: texts() }, { command: text() }),
    network: object({
      ...each('allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup', texts()),
      ...each('strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding', flag()),
      ...each('httpProxyPort socksProxyPort', z.number()),
      allowLocalPorts: z.array(z.int().check(z.gte(1), z.lte(65_535))),
      tlsTerminate: object({
        ...each('caCertPath caKeyPath', filled()),
        excludeDomains: texts(),
        extraCaCertPaths: z.array(filled()),
        onlyWhereNeeded: flag(),
      }),
    }),
    filesystem: object({
      ...each('allowWrite denyWrite denyRead allowRead', texts()),
      ...each('allowManagedReadPathsOnly disabled', flag()),
      deny: z.array(z.union([text(), object({}, { path: paths })])),
    }),
    credentials: object({
      preset: oneOf('standard none'),
      files: z.array(object({}, { path: filled(), mode })),
      envVars: z.array(object({}, { name: variable, mode })),
      allowPlaintextInject: flag(),
      awsPairs: z.array(awsPair.check(z.refine(hasNoRepeat))),
      sigv4: object(each('streaming presigned sigv4a', oneOf('deny passthrough'))),
    }),
  });
}

/** The list of plugins in a `settings` source is checked no further than for a name and a source. */
function marketplaceSource() {
  const checkout = { ...each('ref path', text()), sparsePaths: texts(), skipLfs: flag() };
  return kinds('source', {
    url: [{ headers: mapOf(text()), headersHelper: text() }, { url: z.url() }],
    github: [checkout, { repo: text() }],
    git: [checkout, { url: text() }],
    npm: [{ version: text(), registry: z.url() }, { package: filled() }],
    file: [{}, { path: text() }],
    directory: [{}, { path: text() }],
    'skills-dir': [{}, {}],
    hostPattern: [{}, { hostPattern: text() }],
    pathPattern: [{}, { pathPattern: text() }],
    settings: [
      { owner: object(each('email url', text()), { name: filled() }) },
      { name: filled(), plugins: z.array(object({}, { name: filled(), source: object({}) })) },
    ],
  });
}

/** The client skips a faulty marketplace by itself, unless its source names a kind that does not exist. */
function marketplaces() {
  const known = oneOf('url github git npm file directory skills-dir hostPattern pathPattern settings');
  const kind = z.pipe(
    z.transform((value) => (typeof value === 'string' ? value : undefined)),
    z.optional(known),
  );
  return objectIfAny(mapOf(objectIfAny(object({ source: objectIfAny(object({ source: kind })) }))));
}

function pluginConfigs() {
  const options = mapOf(z.union([text(), z.number(), flag(), texts()]));
  return mapOf(object({ mcpServers: mapOf(options), options }));
}

const command = () => ({ type: oneOf('command'), command: text() });

/** Each schema is built only for a file that has its key, which keeps a start short. */
export const SETTINGS_TYPES: Readonly<Record<string, () => Schema>> = {
  ...each(
    `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh awsCredentialExport
    claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model otelHeadersHelper
    outputStyle plansDirectory pluginTrustMessage processWrapper proxyAuthHelper prUrlTemplate requiredMaximumVersion
    requiredMinimumVersion timeFormat timeZone`,
    () => text(),
  ),
  ...each(
    `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin
    alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled autoScrollEnabled bashEditDiffEnabled
    disableAllHooks disableReplyCheck emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction
    includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion
    promptSuggestionEnabled respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps
    showThinkingSummaries showTurnDuration spinnerTipsEnabled switchModelsOnFlag syntaxHighlightingDisabled
    terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled verbose voiceEnabled
    wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
    () => flag(),
  ),
  ...each(
    `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
    autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
    disableCommandPluginSources disableRemoteControl disableSideloadFlags disableSkillShellExecution
    disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers enableArtifact enableWorkflows
    enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup
    skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins
    syncClaudeAiSkills useAutoModeDuringPlan`,
    () => z.nullable(flag()),
  ),
  ...each(
    `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
    pluginSuggestionMarketplaces`,
    texts,
  ),
  ...each('enabledMcpjsonServers disabledMcpjsonServers', () => z.union([filled(), texts()])),
  ...each('cleanupPeriodDays skillListingMaxDescChars', () => z.int().check(z.gt(0))),
  ...each('parentSettingsBehavior managedSourcesBehavior', () => oneOf('first-wins merge')),
  ...each('strictKnownMarketplaces allowedMarketplaces blockedMarketplaces', () =>
    z.nullable(z.array(marketplaceSource())),
  ),
  ...each('extraKnownMarketplaces additionalMarketplaces', marketplaces),
  hooks,
  permissions,
  pluginConfigs,
  sandbox,
  allowedChannelPlugins: () => z.array(object({}, each('marketplace plugin', text()))),
  attribution: () => z.union([flag(), object({ ...each('commit pr', text()), sessionUrl: flag() })]),
  autoMode: () => object({ ...each('allow soft_deny hard_deny environment', texts()), classifyAllShell: flag() }),
  autoUpdatesChannel: () => oneOf('latest stable rc'),
  daemonColdStart: () => oneOf('transient ask'),
  defaultShell: () => oneOf('bash powershell'),
  defaultView: () => oneOf('chat transcript'),
  desktopSessionCleanupPeriodDays: () => z.int().check(z.gte(0)),
  disableAutoMode: () => z.nullable(oneOf('disable')),
  disableDeepLinkRegistration: () => z.nullable(z.union([oneOf('disable'), flag()])),
  enabledPlugins: () => mapOf(z.union([flag(), texts()])),
  env: () => object({}),
  feedbackDrafts: () => z.nullable(oneOf('notify quiet off')),
  feedbackSurveyRate: () => between(0, 1),
  fileSuggestion: () => object({}, command()),
  forceLoginOrgUUID: () => z.union([text(), texts()]),
  modelOverrides: () => mapOf(text()),
  remote: () => object({ defaultEnvironmentId: text() }),
  skillListingBudgetFraction: () => positive().check(z.lte(1)),
  skillOverrides: () => mapOf(oneOf('on name-only user-invocable-only off')),
  spinnerVerbs: () => object({}, { mode: oneOf('append replace'), verbs: texts() }),
  sshConfigs: () =>
    z.array(
      object({ sshPort: z.int(), ...each('sshIdentityFile startDirectory', text()) }, each('id name sshHost', text())),
    ),
  statusLine: () => object({ padding: z.number(), hideVimModeIndicator: flag() }, command()),
  tui: () => oneOf('default fullscreen'),
  voice: () => object({ ...each('enabled autoSubmit', flag()), mode: oneOf('hold tap') }),
  workflowSizeGuideline: () => oneOf('unrestricted small medium large'),
  worktree: () => object({ ...each('symlinkDirectories sparsePaths', texts()), baseRef: oneOf('fresh head') }),
};
