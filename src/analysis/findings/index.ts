import { fingerprint } from '../../basics/plain.ts';
import { advisorInactiveInProject, advisorInactiveInRun } from './advisor.ts';
import { checkFailed } from './checks.ts';
import { filesShared } from './files-shared.ts';
import {
  type Draft,
  type Finding,
  type ProjectCheck,
  type ProjectScene,
  type RunCheck,
  type RunScene,
  SEVERITIES,
  type Severity,
} from './finding.ts';
import * as models from './models.ts';
import * as rules from './rules.ts';
import * as health from './run-health.ts';
import * as settings from './settings.ts';
import * as agents from './subagent-models.ts';
import * as work from './work.ts';
import * as trees from './worktrees.ts';

interface Entry {
  readonly severity: Severity;
  readonly report?: RunCheck;
  readonly doctor?: ProjectCheck;
}

/** For a check of the set-up that needs nothing of a run but its client's version. */
const both = (check: ProjectCheck): Pick<Entry, 'report' | 'doctor'> => ({
  doctor: check,
  report: ({ workspace, run, show }) =>
    workspace ? check({ workspace, version: run.session.clientVersion, show }) : [],
});

const CHECKS: Record<string, Entry> = {
  'model-downgraded': { severity: 'error', report: models.modelDowngraded },
  'run-failed': { severity: 'error', report: health.runFailed },
  'budget-exceeded': { severity: 'error', report: health.budgetExceeded },
  'settings-invalid': { severity: 'error', ...both(settings.settingsInvalid) },
  'format-changed': { severity: 'warning', report: health.formatChanged },
  'usage-limit': { severity: 'warning', report: health.usageLimit },
  'check-failed': { severity: 'warning', report: checkFailed },
  'agent-looping': { severity: 'warning', report: work.agentLooping },
  'hook-looping': { severity: 'warning', report: work.hookLooping },
  'model-fallback': { severity: 'warning', report: models.modelFallback },
  'model-unpriced': { severity: 'warning', report: models.modelUnpriced },
  'allow-rules-untrusted': {
    severity: 'warning',
    report: settings.allowRulesUntrustedInRun,
    doctor: settings.allowRulesUntrustedInProject,
  },
  'worktree-misses-changes': {
    severity: 'warning',
    report: trees.worktreeMissesChangesInRun,
    doctor: trees.worktreeMissesChangesInProject,
  },
  'worktree-misses-commits': {
    severity: 'warning',
    report: trees.worktreeMissesCommitsInRun,
    doctor: trees.worktreeMissesCommitsInProject,
  },
  'isolation-missing': { severity: 'warning', report: trees.isolationMissing },
  'model-rule-bypassed': { severity: 'warning', report: agents.modelRuleBypassed },
  'model-rule-leaks': { severity: 'warning', doctor: agents.modelRuleLeaks },
  'subagent-model-not-forced': {
    severity: 'warning',
    report: agents.subagentModelNotForcedInRun,
    doctor: agents.subagentModelNotForcedInProject,
  },
  'advisor-inactive': { severity: 'warning', report: advisorInactiveInRun, doctor: advisorInactiveInProject },
  'rule-ineffective': { severity: 'warning', ...both(rules.ruleIneffective) },
  'agent-definition-invalid': { severity: 'warning', ...both(settings.agentDefinitionInvalid) },
  'files-shared': { severity: 'warning', report: filesShared },
  'hook-failed': { severity: 'warning', report: work.hookFailed },
  'mcp-server-failed': { severity: 'warning', report: work.mcpServerFailed },
  'permissions-bypassed': { severity: 'warning', report: health.permissionsBypassed },
  'advisor-dominates-cost': { severity: 'info', report: health.advisorDominatesCost },
  'cache-misses': { severity: 'info', report: health.cacheMisses },
  'approved-often': { severity: 'info', report: rules.approvedOften },
  'rule-too-wide': { severity: 'info', doctor: rules.ruleTooWide },
  'worktree-left-behind': {
    severity: 'info',
    report: trees.worktreeLeftBehindInRun,
    doctor: trees.worktreeLeftBehindInProject,
  },
  'git-unavailable': { severity: 'info', ...both(trees.gitUnavailable) },
  'main-model-unpinned': { severity: 'info', doctor: models.mainModelUnpinned },
  'explore-inherits': { severity: 'info', doctor: agents.exploreInherits },
  'setting-ignored': { severity: 'info', doctor: settings.settingIgnored },
};

export const FINDING_CODES = Object.keys(CHECKS);

/** The most severe first. */
function raise(draftsOf: (entry: Entry) => Draft[] | undefined): Finding[] {
  return Object.entries(CHECKS)
    .flatMap(([code, entry]) =>
      (draftsOf(entry) ?? []).map(({ subject = '', severity = entry.severity, ...draft }) => ({
        key: `${code}:${fingerprint(subject)}`,
        code,
        severity,
        ...draft,
      })),
    )
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export const findingsInRun = (scene: RunScene): Finding[] => raise(({ report }) => report?.(scene));
export const findingsInProject = (scene: ProjectScene): Finding[] => raise(({ doctor }) => doctor?.(scene));
