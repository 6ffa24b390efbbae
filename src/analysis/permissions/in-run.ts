// Puts a call that a run recorded to the matcher.
import { memo } from '../../basics/memo.ts';
import { UNNAMED_PROJECT } from '../../client/effects/paths.ts';
import { type CallRuling, decide } from '../../client/rules/decide.ts';
import { type Fix, fixFor } from '../../client/rules/fixes.ts';
import { byRulesAlone, modeNamed, type PolicySource, permissionPolicyOf } from '../../client/rules/policy.ts';
import { modelParameter, type ToolRequest, takesSubject } from '../../client/rules/rules.ts';
import { asJsonItems, rulingInWords } from '../../client/rules/wording.ts';
import type { RunScene } from '../findings/finding.ts';
import { ignoredFiles } from '../findings/settings.ts';

export interface JudgedCall {
  readonly request: ToolRequest;
  readonly ruling: CallRuling;
  readonly fix?: Fix;
}

/** Why the call that waits for permission asks. */
export interface WhyItAsks {
  readonly why: string;
  /** The allow rules that would end it, as items of a JSON list. */
  readonly rules?: string;
}

const NO_SETTINGS = { files: [], droppedFiles: [], trusted: true };

/** A live run asks about the same calls at each update. */
const judgedUnder = memo((_: PolicySource['files']) => new Map<string, JudgedCall>());

/** Under today's settings, and the trust and mode that the run had. Undefined where the call's input was not kept. */
export function judgeInRun(
  call: { tool: string; subject?: string; namedModel?: string },
  { run, workspace }: RunScene,
): JudgedCall | undefined {
  const { tool, subject = '', namedModel } = call;
  if (takesSubject(tool) && !subject) return undefined;
  const recorded = modeNamed(run.session.permissionMode);
  const mode = !recorded || recorded === 'auto' || recorded === 'bypassPermissions' ? 'default' : recorded;
  const ignored = ignoredFiles(run, workspace);
  const source: PolicySource = workspace
    ? { ...workspace, trusted: ignored.length === 0, trackingFolders: ignored.flatMap(({ folder }) => folder ?? []) }
    : { ...NO_SETTINGS, root: run.session.startCwd ?? UNNAMED_PROJECT };

  const known = judgedUnder(source.files);
  const key = [source.root, ignored.length, mode, tool, namedModel, subject].join('\n');
  if (!known.has(key)) {
    const request = { tool, subject, parameter: modelParameter(namedModel) };
    const policy = byRulesAlone(permissionPolicyOf(source, { mode }));
    const ruling = decide(request, policy);
    known.set(key, { request, ruling, fix: fixFor(request, policy, ruling) });
  }
  return known.get(key);
}

export function whyItAsks(scene: RunScene): WhyItAsks | undefined {
  const { waitingOn, waitingFor } = scene.run.session;
  const judged = waitingOn && waitingFor !== 'input needed' ? judgeInRun(waitingOn, scene) : undefined;
  if (!judged?.fix) return undefined;
  const { request, ruling, fix } = judged;
  const ignoredRule = fix.onceTrusted && 'The allow rule for it is ignored, since this folder is not trusted';
  const additions = fix.additions.map(({ text }) => text);
  const isEnough = fix.removals.length === 0 && additions.length > 0;
  return {
    why: ignoredRule ?? rulingInWords(request, ruling, scene.quote),
    rules: isEnough ? asJsonItems(additions, scene.quote) : undefined,
  };
}
