// The paths that the client sees in a simple command. It looks only at redirections and at the file commands here.
import { basename, join } from 'node:path';
import type { SimpleCommand } from '../../shell/command.ts';
import { type OptionTable, splitArguments } from './arguments.ts';
import { READ_ONLY_PROGRAMS } from './read-only-programs.ts';
import { sedOnlyReads } from './sed.ts';
import { isHarmlessWrapper } from './spellings.ts';

export interface PathUse {
  /** As written, without quotes. */
  readonly path: string;
  /** Whose allow rule lets it lie outside the working folders. */
  readonly access: 'Read' | 'Edit';
  /** Whose deny rules stop it. */
  readonly stoppedBy: readonly ('Read' | 'Edit')[];
  readonly isRedirection?: boolean;
}

type Uses = (args: readonly string[]) => PathUse[];

const read = (path: string): PathUse => ({ path, access: 'Read', stoppedBy: ['Read'] });
const written = (path: string): PathUse => ({ path, access: 'Edit', stoppedBy: ['Edit'] });
const rewritten = (path: string): PathUse => ({ path, access: 'Edit', stoppedBy: ['Read', 'Edit'] });

const operandsOf = (args: readonly string[], table?: OptionTable) => splitArguments(args, table).operands;
const orHere = (paths: readonly string[]) => (paths.length > 0 ? paths : ['.']);

/** The first operand is a pattern or a script, unless an option gave that. */
function afterPattern(args: readonly string[], table: OptionTable | undefined): readonly string[] {
  const { options, operands } = splitArguments(args, table);
  const giving = options.filter(({ text }) => /^(-[ef]$|--(regexp|file|expression)(=|$))/.test(text));
  const files = giving.flatMap(({ text, value }) => (/^--?f/.test(text) && value) || []);
  return [...files, ...operands.slice(giving.length > 0 ? 0 : 1)];
}

const searching: Uses = (args) => {
  const paths = afterPattern(args, READ_ONLY_PROGRAMS.get('grep'));
  return (args.some((arg) => /^-[a-z]*r/i.test(arg)) ? orHere(paths) : paths).map(read);
};

function finding(args: readonly string[]): PathUse[] {
  const words = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const firstTest = words.findIndex((arg) => /^[-(!]/.test(arg));
  const compared = words.filter((_, at) => /^-([ac]?newer|samefile)$/.test(words[at - 1] ?? ''));
  return [...orHere(firstTest === -1 ? words : words.slice(0, firstTest)), ...compared].map(read);
}

/** The destination may be a folder, so each source's name is tried in it too. */
const copying =
  (source: (path: string) => PathUse): Uses =>
  (args) => {
    const sources = [...operandsOf(args)];
    const destination = sources.pop() ?? '.';
    const copies = sources.map((path) => join(destination, basename(path)));
    return [...sources.map(source), ...[destination, ...copies].map(written)];
  };

const HEAD_OPTIONS = { valued: '-nc' };
const COLUMN_OPTIONS = { valued: '-dfw' };
const AWK_OPTIONS = { valued: '-Fvf' };
/** The client skips one word after `--arg`, though it takes two. */
const JQ_OPTIONS = { valued: '--arg --argjson' };
const SED_OPTIONS = { valued: '-ef' };

const reading: Uses = (args) => operandsOf(args).map(read);
const writing: Uses = (args) => operandsOf(args).map(written);
const each = (programs: string, uses: Uses) => programs.split(' ').map((program) => [program, uses] as const);

const FILE_COMMANDS = new Map<string, Uses>([
  ...each('cat diff cmp comm stat file nl tac rev od hexdump strings base64 sha256sum sha1sum md5sum uniq', reading),
  ...each('expand unexpand fmt pr numfmt tsort man', reading),
  ...each('wc', (args) => reading(args.map((arg) => arg.replace(/^--files0-from=/, '')))),
  ...each('head tail', (args) => operandsOf(args, HEAD_OPTIONS).map(read)),
  ...each('cut paste column fold', (args) => operandsOf(args, COLUMN_OPTIONS).map(read)),
  ...each('sort', (args) => operandsOf(args, READ_ONLY_PROGRAMS.get('sort')).map(read)),
  ...each('grep egrep fgrep', searching),
  ...each('touch mkdir rm rmdir', writing),
  ['ls', (args) => orHere(operandsOf(args)).map(read)],
  ['cd', (args) => [read(operandsOf(args)[0] ?? '~')]],
  ['find', finding],
  ['rg', (args) => orHere(afterPattern(args, READ_ONLY_PROGRAMS.get('rg'))).map(read)],
  ['awk', (args) => afterPattern(args, AWK_OPTIONS).map(read)],
  ['jq', (args) => operandsOf(args, JQ_OPTIONS).slice(1).map(read)],
  ['sed', (args) => afterPattern(args, SED_OPTIONS).map(sedOnlyReads(args) ? read : rewritten)],
  ['tee', (args) => writing(args).filter(({ path }) => path !== '/dev/null')],
  ['cp', copying((path) => ({ ...read(path), access: 'Edit' }))],
  ['mv', copying(rewritten)],
  [
    'git',
    ([action, ...args]) =>
      action === 'diff'
        ? reading(args)
        : action === 'grep'
          ? afterPattern(args, READ_ONLY_PROGRAMS.get('git grep')).map(read)
          : [],
  ],
]);

/** Whether the client knows which program runs: `sudo cat` and `/bin/cat` are not `cat` to it. */
export const runsPlainly = ({ wrappers, words, args, program }: SimpleCommand): boolean =>
  words.at(-args.length - 1)?.value === program &&
  wrappers.every((wrapper) => isHarmlessWrapper(wrapper) || wrapper.name === 'env');

/** More arguments could make these write or run something. */
const UNSAFE_WITH_MORE = /^(touch|mkdir|rm|rmdir|cp|mv|tee|sed|awk|find|jq|sort|uniq|rg|file|base64|man|cd)$/;

/** Whether the client minds that it cannot see the paths which `xargs` adds. Then only a rule for `xargs` counts. */
export function hidesPathsInXargs({ wrappers, program, args }: SimpleCommand, guardsReads: boolean): boolean {
  if (!wrappers.some(({ name }) => name === 'xargs')) return false;
  if (program === 'git') return args[0] === 'diff' || args[0] === 'grep';
  return UNSAFE_WITH_MORE.test(program) || (guardsReads && FILE_COMMANDS.has(program));
}

export function pathUsesOf(command: SimpleCommand): PathUse[] {
  const named = runsPlainly(command) ? FILE_COMMANDS.get(command.program)?.(command.args) : undefined;
  const redirected = command.redirections
    .filter(({ kind, target }) => (kind === 'read' || kind === 'write') && target.value !== '/dev/null')
    .filter(({ kind, target }) => kind !== 'read' || target.value !== '/dev/stdin')
    .map(({ kind, target }) => ({ ...(kind === 'read' ? read : written)(target.value), isRedirection: true }));
  return [...(named ?? []), ...redirected];
}
