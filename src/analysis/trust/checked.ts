// Whether the checks since the last edit let the result be believed.
import { fingerprint } from '../../basics/plain.ts';
import type { CheckKind } from '../../client/effects/effect.ts';
import { isWithin } from '../../client/effects/path-print.ts';
import type { CheckResult, JudgedCheck } from './check-results.ts';

export type Checked = 'passed' | 'failed' | 'stale' | 'unknown' | 'none';

/** A task that runs everything of its kind stands for the runners that it turned out to use. */
function toolsOf({ effect: { scope, runner }, runners, result }: JudgedCheck): number[] {
  const used = runner === undefined && (scope.isWholeTask || result === 'failed') ? runners : [];
  return [scope.tool, ...used.map(fingerprint)];
}

/** The same command covers a check, and so does the same runner on more. */
function coversCheck(pass: JudgedCheck, other: JudgedCheck): boolean {
  const [wide, narrow] = [pass.effect.scope, other.effect.scope];
  const tools = toolsOf(pass);
  return (
    toolsOf(other).some((tool) => tools.includes(tool)) &&
    wide.filters.every((filter) => narrow.filters.includes(filter)) &&
    narrow.targets.every((target) => wide.targets.some((folder) => isWithin(target, folder)))
  );
}

const keyOf = ({ effect: { scope } }: JudgedCheck) =>
  `${scope.tool} ${scope.filters} ${scope.targets.map((path) => path.at(-1))}`;

/** Is told the edits and the checks of the session's checkout, in order. */
export class CheckedState {
  wasEdited = false;
  #hasChecks = false;
  /** The kinds that must run again after an edit: tests, and those that last failed. */
  readonly #due = new Set<CheckKind>();
  /** Since the last edit: the checks that nothing has replaced, and those that still run. */
  readonly #current = new Map<string, JudgedCheck>();
  readonly #running = new Set<JudgedCheck>();
  /** What stood before an edit, and has not run again. */
  readonly #stale = new Map<string, JudgedCheck>();

  edit(): void {
    this.wasEdited = true;
    for (const check of this.#current.values()) if (check.result === 'failed') this.#due.add(check.effect.kind);
    for (const check of [...this.#current.values(), ...this.#running]) this.#stale.set(keyOf(check), check);
    this.#current.clear();
    this.#running.clear();
  }

  begin(check: JudgedCheck): void {
    this.#hasChecks = true;
    if (check.effect.kind === 'test') this.#due.add('test');
    this.#running.add(check);
  }

  end(check: JudgedCheck): void {
    const { result, effect } = check;
    if (result === 'failed') this.#due.add(effect.kind);
    // An edit while it ran has made it stale.
    if (!this.#running.delete(check)) return;
    if (result === 'passed' && effect.kind !== 'test') this.#due.delete(effect.kind);
    for (const checks of result === 'passed' ? [this.#current, this.#stale] : []) {
      for (const [key, other] of checks) if (coversCheck(check, other)) checks.delete(key);
    }
    const key = keyOf(check);
    this.#stale.delete(key);
    if (result !== 'unknown' || !this.#current.has(key)) this.#current.set(key, check);
  }

  get checked(): Checked {
    if (!this.#hasChecks) return 'none';
    const kinds: Record<CheckResult, Set<CheckKind>> = { passed: new Set(), failed: new Set(), unknown: new Set() };
    for (const { result, effect } of this.#current.values()) kinds[result].add(effect.kind);
    for (const { effect } of this.#running) kinds.unknown.add(effect.kind);
    if (kinds.failed.size > 0) return 'failed';
    const hasRun = (kind: CheckKind) => kinds.passed.has(kind) || kinds.unknown.has(kind);
    if (kinds.passed.size + kinds.unknown.size === 0 || ![...this.#due].every(hasRun)) return 'stale';
    return [...kinds.unknown].every((kind) => kinds.passed.has(kind)) ? 'passed' : 'unknown';
  }

  standingOf(check: JudgedCheck): 'current' | 'stale' | 'replaced' {
    const key = keyOf(check);
    if (this.#current.get(key) === check || this.#running.has(check)) return 'current';
    return this.#stale.get(key) === check ? 'stale' : 'replaced';
  }
}
