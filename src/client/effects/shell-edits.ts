// The files that a shell command edits.
import { gitCommandOf, operandsOf } from '../shell/arguments.ts';
import { type LocatedCommand, pathIn } from '../shell/folders.ts';
import { isGenerated, isSourceFile } from './paths.ts';

const SED_SCRIPT = /^(-[nrEsuz]*e|-f|--expression|--file)$/;
const PERL_SCRIPT = /^-[a-zA-Z0-9]*[eE]$/;
const IN_PLACE = /^(-[nrEsuzplaw0-9]*i|--in-place)/;

/** The files of `sed -i` or `perl -i`. Where `xargs` names them, their folder stands for them. */
function editedInPlace(args: readonly string[], scriptOption: RegExp): string[] {
  if (!args.some((arg) => IN_PLACE.test(arg))) return [];
  // On macOS `-i` takes the suffix of a backup, which is mostly empty.
  const operands = operandsOf(args, scriptOption).filter(Boolean);
  const files = args.some((arg) => scriptOption.test(arg)) ? operands : operands.slice(1);
  return files.length > 0 ? files : ['.'];
}

function editedBy(command: LocatedCommand): string[] {
  const { program, args } = command;
  if (/^(g?sed|perl)$/.test(program)) return editedInPlace(args, program === 'perl' ? PERL_SCRIPT : SED_SCRIPT);
  const git = gitCommandOf(command);
  if (program !== 'patch' && git?.name !== 'apply') return [];
  if (args.some((arg) => /^--(dry-run|check|stat|numstat|cached)$/.test(arg))) return [];
  return [(git ? undefined : operandsOf(args, /^-[piod]$/)[0]) ?? '.'];
}

/** Absolute paths. Output counts only where it goes into a source file, and not into a log or a report. */
export function filesEditedBy(command: LocatedCommand, project: string): string[] {
  const absolute = (path: string) => pathIn(command.folder, path);
  const written = [...command.outputs, ...(command.program === 'tee' ? operandsOf(command.args).map(absolute) : [])];
  return [
    ...editedBy(command).map(absolute),
    ...written.filter((path) => isSourceFile(path) && !isGenerated(path, project)),
  ];
}
