import { InputError } from '../basics/errors.ts';
import { table } from '../basics/width.ts';
import { judge, type Rules, type Verdict } from '../guard/judge.ts';
import { FAMILIES, isAlias, sameModel } from '../models/identity.ts';
import { attachOnce } from '../monitor/once.ts';
import { SCHEMA_VERSION } from '../output/json.ts';
import type { Report } from '../report/report.ts';
import { type Flags, monitorOptions } from './options.ts';
import { printJson, printLines } from './output.ts';

const EXIT_CODES: Record<Verdict, number> = { holds: 0, broken: 1, unknown: 3 };

/** A misspelt name would make `--no-subagent-model` pass everything. A model too new for the table is known by the run. */
function checkModelNames(names: readonly string[], { prices, cost }: Report): void {
  const seen = [...cost.byModel.keys(), ...cost.charges.map(({ model }) => model)];
  const unknown = names.find(
    (name) => !isAlias(name) && !prices.knows(name) && !seen.some((model) => sameModel(model, name)),
  );
  if (unknown === undefined) return;
  throw new InputError(
    `"${unknown}" is no known model. Give a family (${FAMILIES.join(', ')}) or an id such as claude-opus-5-5.`,
  );
}

export async function guard(target: string, flags: Flags & Rules): Promise<void> {
  const { model = [], noSubagentModel = [], maxCost, maxConsultations, noDenials, succeeded } = flags;
  const names = [...model, ...noSubagentModel];
  if (names.length === 0 && maxCost === undefined && maxConsultations === undefined && !noDenials && !succeeded) {
    throw new InputError(
      'guard needs a rule: --model, --no-subagent-model, --max-cost, --max-consultations, --no-denials or --succeeded',
    );
  }
  const attachment = await attachOnce(target, { ...monitorOptions(flags), unambiguous: true, mayBeEmpty: true });
  const report = attachment.report(Date.now());
  checkModelNames(names, report);

  const { verdict, rulings } = judge(report, flags);
  const sessionId = report.session.id ?? null;
  process.exitCode = EXIT_CODES[verdict];
  if (flags.json) return printJson({ schemaVersion: SCHEMA_VERSION, sessionId, verdict, rules: rulings });
  const rows = rulings.map((ruling) => [ruling.verdict, `--${ruling.rule}`, ruling.evidence]);
  printLines([`${sessionId ? `session ${sessionId}` : 'no session in the input'}: ${verdict}`, ...table(rows, '  ')]);
}
