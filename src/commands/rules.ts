import { explainCall } from '../analysis/permissions/explanation.ts';
import { listRules } from '../analysis/permissions/listing.ts';
import { textFilter } from '../analysis/report/redact.ts';
import { InputError } from '../basics/errors.ts';
import { modeNamed, PERMISSION_MODES } from '../client/rules/policy.ts';
import { pickVariables } from '../client/settings/settings.ts';
import { explanationJson, explanationText, ruleListingJson, ruleListingText } from '../outputs/rules.ts';
import { statOf } from '../runtime/sources/files.ts';
import { readPastCalls } from '../runtime/workspace/past-calls.ts';
import { readPolicy } from '../runtime/workspace/permissions.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printJson, printLines, printRemark } from './output.ts';

export async function rules(folder: string, flags: Flags & { explain?: string; mode?: string }): Promise<void> {
  if (!statOf(folder)?.isDirectory()) throw new InputError(`${folder} is not a folder`);
  const mode = modeNamed(flags.mode);
  if (flags.mode !== undefined && !mode)
    throw new InputError(`--mode ${flags.mode}: there is no such mode. The modes are ${PERMISSION_MODES.join(', ')}.`);

  const homes = monitorOptions(flags);
  const { workspace, policy } = await readPolicy(folder, homes.home, { mode, inherited: pickVariables(process.env) });
  const show = textFilter(flags.redact);
  if (flags.explain === undefined) {
    const listing = listRules(workspace, policy, await readPastCalls(homes, folder), show);
    if (flags.json) printJson(ruleListingJson(listing));
    else printLines(ruleListingText(listing));
  } else {
    const explanation = explainCall(flags.explain, policy, show);
    if (flags.json) printJson(explanationJson(explanation));
    else printLines(explanationText(explanation));
  }
  for (const { path, fault } of workspace.droppedFiles)
    printRemark(`the client drops ${show(path)} whole, rules and all: ${show(fault)}`);
}
