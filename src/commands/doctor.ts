import { SEVERITIES, type Severity } from '../analysis/findings/finding.ts';
import { FINDING_CODES } from '../analysis/findings/index.ts';
import { textFilter } from '../analysis/report/redact.ts';
import { InputError } from '../basics/errors.ts';
import { pickVariables } from '../client/settings/settings.ts';
import { diagnose, diagnosisJson, diagnosisText } from '../outputs/doctor.ts';
import { statOf } from '../runtime/sources/files.ts';
import { askGit } from '../runtime/workspace/git.ts';
import { readSetup } from '../runtime/workspace/setup.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printJson, printLines } from './output.ts';

export async function doctor(folder: string, flags: Flags & { failOn: Severity; ignore?: string[] }): Promise<void> {
  const { ignore = [], failOn } = flags;
  const misspelt = ignore.find((code) => !FINDING_CODES.includes(code));
  if (misspelt !== undefined)
    throw new InputError(`--ignore ${misspelt}: there is no such code. The codes are ${FINDING_CODES.join(', ')}.`);
  if (!statOf(folder)?.isDirectory()) throw new InputError(`${folder} is not a folder`);

  const setup = readSetup(folder, monitorOptions(flags).home, pickVariables(process.env));
  const workspace = { ...setup, ...(await askGit(folder)) };
  const show = textFilter(flags.redact);
  const diagnosis = diagnose(workspace, ignore, show);
  const fails = diagnosis.findings.some(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn));
  process.exitCode = fails ? 1 : 0;
  if (flags.json) printJson(diagnosisJson(diagnosis));
  else printLines(diagnosisText(diagnosis, show));
}
