// What the commands that take several targets share.
import { InputError } from '../basics/errors.ts';

interface NamedTarget {
  /** As it was typed. */
  readonly target: string;
  /** What the output calls it: under `--redact`, a number in place of its path. */
  readonly name: string;
}

export function namedTargets(targets: readonly string[], redact: boolean | undefined): NamedTarget[] {
  if (targets.indexOf('-') !== targets.lastIndexOf('-'))
    throw new InputError('- can be given once: stdin is read once');
  return targets.map((target, index) => ({ target, name: redact ? `target ${index + 1}` : target }));
}
