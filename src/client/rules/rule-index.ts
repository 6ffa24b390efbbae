import { groupBy, unique } from '../../basics/lists.ts';
import type { Rule } from './rules.ts';

/** A path is filed without the `./` or slashes that anchor it. */
const keyOf = (tool: string, content: string) =>
  `${tool}(${tool === 'Bash' ? content.trim() : content.replace(/^\.?\/+/, '')}`;

/** What every call that the rule matches begins with. `ls *` and `ls:*` also match a bare `ls`. */
function literalStart({ tool = '', content }: Rule): string {
  const key = content === undefined || tool.includes('*') ? tool : keyOf(tool, content);
  const star = key.indexOf('*');
  return star === -1 ? key : key.slice(0, star).replace(/[ :/]$/, '');
}

/** Finds the few rules that might match a call, so that thousands of calls need not each try thousands of rules. */
export class RuleIndex {
  readonly #byStart: ReadonlyMap<string, readonly Rule[]>;
  readonly #lengths: readonly number[];

  constructor(rules: readonly Rule[]) {
    this.#byStart = groupBy(rules, literalStart);
    this.#lengths = unique([...this.#byStart.keys()].map(({ length }) => length)).sort((a, b) => a - b);
  }

  /** Every rule that matches is among them, the widest first. */
  candidates(tool: string, content: string): Rule[] {
    const key = keyOf(tool, content);
    const found: Rule[] = [];
    for (const length of this.#lengths) {
      if (length > key.length) break;
      for (const rule of this.#byStart.get(key.slice(0, length)) ?? []) found.push(rule);
    }
    return found;
  }
}
