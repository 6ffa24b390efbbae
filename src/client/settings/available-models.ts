// What `availableModels` makes of a model that a setting, a definition or a call asks for.
import { maxBy } from '../../basics/lists.ts';
import { catalogEntry } from '../models/catalog.ts';
import { familyOf, identify, isAlias, shortName } from '../models/identity.ts';
import { resolveAlias } from './effective.ts';
import type { Workspace } from './workspace.ts';

/** The files' lists add up, but a managed one replaces the others. */
function availableModels({ files }: Workspace): string[] | undefined {
  const listing = files.filter(({ settings }) => settings.availableModels);
  const managed = listing.filter(({ scope }) => scope === 'managed');
  if (listing.length === 0) return undefined;
  return (managed.length > 0 ? managed : listing).flatMap(({ settings }) => settings.availableModels ?? []);
}

/** An entry is a prefix: `claude-opus-5` allows `claude-opus-5-5` too. */
const allows = (entry: string, model: string) => `${shortName(model)}-`.startsWith(`${shortName(entry)}-`);

const newestUnder = (entry: string) =>
  [...'987654321'].map((minor) => `claude-${shortName(entry)}-${minor}`).find(catalogEntry) ?? entry;

/** The model that runs in place of `wanted`, which is mostly that one. Undefined if the list leaves none. */
export function availableModel(workspace: Workspace | undefined, wanted: string): string | undefined {
  const model = resolveAlias(workspace, wanted);
  const list = workspace && availableModels(workspace);
  if (!list) return model;
  const versionsOf = (name: string) => list.filter((entry) => !isAlias(entry) && familyOf(entry) === familyOf(name));
  // A listed version narrows its family, even beside the family's alias.
  const isListed = (name: string) =>
    (versionsOf(name).length > 0 ? versionsOf(name) : list).some((entry) => allows(entry, name));
  if (isListed(model)) return model;
  if (!isAlias(wanted)) return undefined;
  if (isListed(wanted)) return wanted;
  return maxBy(versionsOf(wanted).map(newestUnder), (version) => identify(version).generation ?? 0);
}
