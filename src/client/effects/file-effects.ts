// What a tool that reads or edits one file does.
import { label } from '../../basics/excerpt.ts';
import type { Effect } from './effect.ts';
import { locationOf, printOf } from './location.ts';
import { isPlanOrMemory, isProse, isSecretFile, isTemporary, mayHoldTests, shellWithOutputIn } from './paths.ts';
import { weakensTests } from './weakened-tests.ts';

export interface Replacement {
  readonly before: string;
  readonly after: string;
}

const isInside = (path: string, project: string) => path.startsWith(`${project}/`);
const shown = (path: string, project: string) => label(isInside(path, project) ? path.slice(project.length + 1) : path);

export const editOf = (path: string): Effect => ({
  type: 'edit',
  ...locationOf(path),
  isProse: isProse(path) || undefined,
});

export function effectsOfReading(path: string, project: string): Effect[] {
  if (isSecretFile(path)) return [{ type: 'risk', kind: 'reads-secrets', input: shown(path, project) }];
  const shellId = shellWithOutputIn(path);
  return shellId ? [{ type: 'poll', shellId }] : [];
}

/** `replacements` is asked only about tests. It has none for a file that is written whole. */
export function effectsOfEditing(path: string, project: string, replacements: () => Replacement[]): Effect[] {
  const effects: Effect[] = [editOf(path)];
  if (!isInside(path, project) && !isTemporary(path) && !isPlanOrMemory(path)) {
    effects.push({ type: 'risk', kind: 'outside-project', input: shown(path, project), ifOutside: printOf(path) });
  }
  if (!mayHoldTests(path)) return effects;
  const changes = replacements();
  const [before, after] = [changes.map((change) => change.before), changes.map((change) => change.after)];
  if (changes.length === 0 || weakensTests(before.join('\n'), after.join('\n'))) {
    effects.push({ type: 'risk', kind: 'skips-checks', input: shown(path, project), ifWeakens: changes.length === 0 });
  }
  return effects;
}
