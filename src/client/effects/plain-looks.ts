// Many commands only look at files. Telling so from the text spares them the parser.
import { toolPathIn } from '../shell/folders.ts';
import { isSecretFile, shellWithOutputIn } from './paths.ts';

const PROGRAM = /ls|pwd|cat|head|tail|grep|rg|wc|git (?:status|diff|log|show)/.source;
/** Nothing that the shell expands, and no redirection into a file. */
const WORD = /[\w./:=,@-]+|"[^"$`\\]*"|'[^']*'|2>&1|2>\/dev\/null/.source;
const LOOK = `(?:${PROGRAM})(?: (?:${WORD}))*`;
const ONLY_LOOKS = new RegExp(`^${LOOK}(?:(?: \\|| &&|;) ${LOOK})*$`);
const LONGEST = 1000;

const matters = (path: string) => isSecretFile(path) || shellWithOutputIn(path) !== undefined;

/** If so, it has no effect and changes nothing. If not, only the parser can tell. */
export const isPlainLook = (source: string, cwd: string): boolean =>
  source.length <= LONGEST &&
  ONLY_LOOKS.test(source) &&
  !source.split(/[ "';]+/).some((word) => matters(toolPathIn(cwd, word)));
