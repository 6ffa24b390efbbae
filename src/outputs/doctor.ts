import { type Finding, SEVERITIES, type Show } from '../analysis/findings/finding.ts';
import { findingsInProject } from '../analysis/findings/index.ts';
import { counted } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { crewOf, type PlannedAgent } from '../client/settings/crew.ts';
import { type Setting, setting } from '../client/settings/effective.ts';
import { mainModel } from '../client/settings/main-model.ts';
import { SOURCE_IN_WORDS } from '../client/settings/model-choice.ts';
import type { Workspace } from '../client/settings/workspace.ts';
import { findingJson, SCHEMA_VERSION } from './json.ts';
import { findingLines, section } from './text.ts';

const ADVISOR_NOTICE =
  'The client calls the advisor deprecated, and will turn it off. CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR=1 keeps it.';

export interface Diagnosis {
  readonly main?: Setting;
  readonly advisor?: Setting;
  readonly agents: readonly PlannedAgent[];
  readonly findings: readonly Finding[];
}

export const diagnose = (workspace: Workspace, ignored: readonly string[], show: Show): Diagnosis => ({
  main: mainModel(workspace),
  advisor: setting(workspace, 'advisorModel'),
  agents: crewOf(workspace),
  findings: findingsInProject({ workspace, show }).filter(({ code }) => !ignored.includes(code)),
});

export const diagnosisJson = ({ main, advisor, agents, findings }: Diagnosis) => ({
  schemaVersion: SCHEMA_VERSION,
  mainModel: main?.value ?? null,
  advisorModel: advisor?.value ?? null,
  agents: agents.map(({ type, model, source }) => ({ type, model: model ?? null, modelSource: source })),
  findings: findings.map(findingJson),
});

export function diagnosisText({ main, advisor, agents, findings }: Diagnosis, show: Show): string[] {
  const rows = [
    ['WHO', 'MODEL', 'WHY'],
    ['main', main?.value ?? 'not pinned', main ? show(main.where) : "the account's default"],
    ['advisor', advisor?.value ?? 'none', advisor ? show(advisor.where) : 'no advisorModel setting'],
    ...agents.map(({ type, builtIn, model, source, chain, winner }) => {
      const where = source === 'built-in' ? undefined : chain.find(({ step }) => step === winner)?.where;
      return [
        builtIn ? `${type} (built in)` : type,
        model ?? 'the main model',
        SOURCE_IN_WORDS[source] + (where ? `, ${show(where)}` : ''),
      ];
    }),
  ];
  const counts = SEVERITIES.map((level) =>
    counted(findings.filter(({ severity }) => severity === level).length, level === 'info' ? 'note' : level),
  );
  return [
    ...table(rows),
    ...(advisor && advisor.value !== 'off' ? ['', ADVISOR_NOTICE] : []),
    ...section('Findings', findingLines(findings)),
    '',
    findings.length > 0 ? counts.join(', ') : 'Nothing to fix.',
  ];
}
