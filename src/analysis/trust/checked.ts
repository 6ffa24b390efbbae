// Whether the checks since the last edit let the result be believed.
import { memo } from '../../basics/memo.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { CheckKind } from '../../client/effects/effect.ts';
import { isWithin } from '../../client/effects/location.ts';
import type { JudgedCheck } from './check-results.ts';

export type Checked = 'passed' | 'failed' | 'stale' | 'unknown' | 'none';

/** A task that runs everything of its kind stands for the runners that it turned out to use. */
const toolsOf = memo(({ effect: { scope, runner }, runners, result }: JudgedCheck): number[] => {
  const used = runner === undefined && (scope.isWholeTask || result === 'failed') ? runners : [];
  return [scope.tool, ...used.map(fingerprint)];
});

/** The same command covers a check, and so does the same runner on more. */
export function coversCheck(later: JudgedCheck, earlier: JudgedCheck): boolean {
  const [wide, narrow] = [later.effect.scope, earlier.effect.scope];
  return (
    narrow.targets.every((target) => wide.targets.some((folder) => isWithin(target, folder))) &&
    wide.filters.every((filter) => narrow.filters.includes(filter)) &&
    toolsOf(earlier).some((tool) => toolsOf(later).includes(tool))
  );
}

/** Is told the edits and the checks of the session's checkout, in order. */
export class CheckedState {
  wasEdited = false;
  /** Since the last edit: the checks that have begun, and the failures that no pass covers. */
  readonly sinceEdit = new Set<JudgedCheck>();
  failures: readonly JudgedCheck[] = [];
  #hasChecks = false;
  /** The kinds that must run again after an edit: tests, and those that last failed. */
  readonly #due = new Set<CheckKind>();
  readonly #begun = new Set<CheckKind>();
  readonly #passed = new Set<CheckKind>();

  edit(): void {
    this.wasEdited = true;
    for (const { effect } of this.failures) this.#due.add(effect.kind);
    this.failures = [];
    for (const set of [this.sinceEdit, this.#begun, this.#passed]) set.clear();
  }

  begin(check: JudgedCheck): void {
    this.#hasChecks = true;
    if (check.effect.kind === 'test') this.#due.add('test');
    this.#begun.add(check.effect.kind);
    this.sinceEdit.add(check);
  }

  end(check: JudgedCheck): void {
    const { result, effect } = check;
    if (result === 'failed') this.#due.add(effect.kind);
    // An edit while it ran has made it stale.
    if (result === 'unknown' || !this.sinceEdit.has(check)) return;
    const isReplaced = (failure: JudgedCheck) =>
      coversCheck(check, failure) && (result === 'passed' || coversCheck(failure, check));
    const covered = this.failures.filter(isReplaced);
    this.failures = this.failures
      .filter((failure) => !covered.includes(failure))
      .concat(result === 'failed' ? check : []);
    if (result === 'failed') return;
    for (const { kind } of [effect, ...covered.map((failure) => failure.effect)]) {
      this.#passed.add(kind);
      if (kind !== 'test') this.#due.delete(kind);
    }
  }

  get checked(): Checked {
    if (!this.#hasChecks) return 'none';
    if (this.failures.length > 0) return 'failed';
    if (this.#begun.size === 0 || ![...this.#due].every((kind) => this.#begun.has(kind))) return 'stale';
    return [...this.#begun].every((kind) => this.#passed.has(kind)) ? 'passed' : 'unknown';
  }
}
