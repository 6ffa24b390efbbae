// The patterns of Read and Edit rules, which are gitignore's with anchors of their own.
import ignore from 'ignore';
import type { Folders } from '../settings/workspace.ts';
import type { Rule } from './rules.ts';

const ANY_FOLDERS = '**';
/** No file system has names of over 255 characters, so a longer pattern for one name would only cost time. */
const LONGEST_NAME_PATTERN = 1000;

type NamePattern = typeof ANY_FOLDERS | ((name: string) => boolean);

export interface PathPattern {
  /** The folder that it starts from. Undefined for a relative one, which starts from a working folder. */
  readonly anchor: string | undefined;
  readonly names: readonly NamePattern[];
  readonly onlyFolders: boolean;
  /** It begins with `!`. */
  readonly isException: boolean;
}

/** The library gets one name at a time: its expression for a whole pattern takes exponential time over several `**`. */
function namePattern(written: string): NamePattern {
  if (written === ANY_FOLDERS) return ANY_FOLDERS;
  const pattern = written.toLowerCase().replace(/\*+/g, '*');
  if (!/[*?[\\]/.test(pattern)) return (name) => name === pattern;
  if (pattern.length > LONGEST_NAME_PATTERN) return () => false;
  let matcher: ignore.Ignore | undefined;
  return (name) => {
    matcher ??= ignore({ allowRelativePaths: true }).add(`/${pattern}`);
    return matcher.ignores(name);
  };
}

function splitAnchor(pattern: string, { file }: Rule, { start, home, config }: Folders): [string | undefined, string] {
  if (pattern.startsWith('//')) return ['/', pattern.slice(1)];
  if (pattern.startsWith('~/')) return [home, pattern.slice(1)];
  if (pattern.startsWith('/')) return [file.scope === 'user' ? config : start, pattern];
  return [undefined, pattern.replace(/^\.\//, '')];
}

/** `src/**` takes the folder itself too. */
const withoutAllBelow = (pattern: string) => pattern.replace(/\/\*\*$/, '');

export function anchoredPattern(rule: Rule, folders: Folders) {
  const [anchor, pattern] = splitAnchor(rule.content?.replace(/^!/, '') ?? '', rule, folders);
  // One name matches at any depth. In deny and ask, so does `src/**`.
  const names = rule.list === 'allow' ? pattern : withoutAllBelow(pattern);
  return { anchor, pattern, hasFixedDepth: anchor !== undefined || names.slice(0, -1).includes('/') };
}

export function pathPatternOf(rule: Rule, folders: Folders): PathPattern {
  const { anchor, pattern, hasFixedDepth } = anchoredPattern(rule, folders);
  const names = withoutAllBelow(pattern).split('/').filter(Boolean).map(namePattern);
  return {
    anchor,
    // To gitignore, a leading `#` makes a comment.
    names: pattern.startsWith('#') ? [() => false] : hasFixedDepth ? names : [ANY_FOLDERS, ...names],
    onlyFolders: pattern.endsWith('/'),
    isException: rule.content?.startsWith('!') ?? false,
  };
}

/** The names that lead from `folder` to `path`, in lower case. Undefined if it lies outside. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const start = folder.endsWith('/') ? folder : `${folder}/`;
  return `${path}/`.startsWith(start) ? path.slice(start.length).toLowerCase().split('/').filter(Boolean) : undefined;
}

/** For each folder or file along `names` that the pattern matches, how many names lead to it. */
export function matchedDepths({ names: patterns, onlyFolders }: PathPattern, names: readonly string[]): number[] {
  let reached = [0];
  for (const pattern of patterns) {
    const [first] = reached;
    if (first === undefined) return [];
    reached =
      pattern === ANY_FOLDERS
        ? Array.from({ length: names.length - first + 1 }, (_, skipped) => first + skipped)
        : reached.filter((at) => at < names.length && pattern(names[at] ?? '')).map((at) => at + 1);
  }
  return onlyFolders ? reached.filter((depth) => depth < names.length) : reached;
}
