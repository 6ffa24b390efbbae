// Masks keys, tokens and passwords. Commit hashes, ids and references such as `$TOKEN` stay readable.
import { NAMED_VALUE, SECRET_NAME, SECRET_PLACES, SECRET_SHAPES } from './secret-shapes.ts';

const MASK = '[secret]';

/** A variable, a template or a placeholder: it stands for a secret, and is none. */
const REFERENCE = /^(\$[({]|\$(\d|[A-Za-z_]\w*)(?![\w$])|\{|<|%\w+%|\*+$|\.\.\.|…|\[secret\])/;
const PATH = /^(~\/|\.{1,2}\/|\/[A-Z]?[a-z.][a-z\d._-]*(\/|$))/;
const RELATIVE_FILE = /^[\w.-]+(\/[\w.-]+)+\.[a-z]{2,5}$/;
const CODE = /^[A-Za-z_][\w.?]*[([<]|^[A-Za-z_]+(\??\.[A-Za-z_]+)+\W*$|^[=>([]/;
/** Code that reads a variable, even where it is written like the shell's. */
const LOOK_UP = /^(process\.env|os\.(environ|getenv)|[=>])/;
/** In a sentence: a hash, a path, or an assignment of its own. */
const OTHER_WORD = /^[a-f\d-]+\W*$|\/|=\w/;
const KEYWORD = /^(true|false|null|nil|none|undefined|string|str|required|optional|yes|no)\W*$/i;

const PASSWORD_NAME = /(pass(word|wd|phrase)|(_|^--?)pass|[_-]pwd?|^Pwd)$/i;
/** As in `dbPass` and `SSHPASS`. Such a name is less sure than `password`, so it is treated as a token's. */
const SHORT_PASSWORD_NAME = /\w(?<!by|com)(pass|pwd)$/i;
const FOLDER_NAME = /^(OLD)?PWD$/;
const TOKEN_NAME =
  /(secret|token|(api|access|secret|private|account|license|master|encryption|signing)[_ -]?key(_base)?)$/i;
const QUALIFIED_NAME = /(password|secret|token)_/i;
const NAME_OF_ANOTHER_THING = /_(u?u?id|sha|hash|name|file|path|dir|ur[il]|type|arn|version|prefix)$/i;
const ENVIRONMENT_NAME =
  /(PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|CREDENTIAL|(^|_)(API)?(KEY|PASS|AUTH|PAT)S?(_|$)|_PWD?$)/i;
/** Such as a tool's name. No secret is this short without a name before it. */
const SHORT_WORD = /^[\w.-]{0,11}$/;
/** A text without any of these, as most paths are, can hold a secret only by its shape. */
const JOINT = /[\s:=>]/;
const SHORTEST_IN_ENVIRONMENT = 12;
const LONGEST_NAME = 60;

const unquoted = (value: string) => value.replace(/^[\\$]?["'`]|\\?["'`]$/g, '');

/** Letters with digits, or letters whose case changes more often than in any word. */
const looksRandom = (value: string, shortest: number) =>
  value.length >= shortest &&
  !value.includes(' ') &&
  ((/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 3);

/** The surer the name and the way in which it is given a value, the less the value has to look like a secret. */
function isSecretValue(name: string, joint: string, spelling: string): boolean {
  const value = unquoted(spelling);
  const isQuoted = value !== spelling && !spelling.startsWith('`');
  const isOption = name.startsWith('-');
  const isForShell = isOption || (joint === '=' && name === name.toUpperCase());
  const isCode = !isQuoted && (isForShell ? LOOK_UP : CODE).test(value);
  if (isCode || REFERENCE.test(value) || PATH.test(value) || KEYWORD.test(value)) return false;
  if (NAME_OF_ANOTHER_THING.test(name) || FOLDER_NAME.test(name) || name.startsWith('--no-')) return false;
  if (isOption && joint !== '=' && value.startsWith('-')) return false;
  const isProse = !/[:=]/.test(joint) && !isOption;
  if (PASSWORD_NAME.test(name)) return !isProse || isQuoted || looksRandom(value, 6);
  const isToken = TOKEN_NAME.test(name) || SHORT_PASSWORD_NAME.test(name);
  if (isProse) return (isToken || joint === ' is ') && looksRandom(value, 16) && !OTHER_WORD.test(value);
  const isAssigned = isOption || joint === '=' || (isQuoted && value.length >= 8);
  // Test runners print `PASS: name` and `pass=12`.
  if (name.toLowerCase() === 'pass' && isAssigned) return !/^\d+(,|$)/.test(value);
  if (!isToken) return looksRandom(value, QUALIFIED_NAME.test(name) ? 8 : 16);
  // `X-Api-Key:` is a header or a setting, while `token:` may stand in an error's text.
  const isSetting = /[_-]/.test(name) && value.length >= 12;
  return isAssigned || isSetting ? !/^\d{1,7}$/.test(value) : looksRandom(value, 8);
}

function maskNamedValues(text: string): string {
  let [masked, copied] = ['', 0];
  for (const { 0: lead, 1: nameEnd = '', 2: joint = '', index } of text.matchAll(SECRET_NAME)) {
    if (index < copied) continue;
    const name = (/[\w-]*$/.exec(text.slice(Math.max(0, index - LONGEST_NAME), index))?.[0] ?? '') + nameEnd;
    const start = index + lead.length;
    NAMED_VALUE.lastIndex = start;
    const value = NAMED_VALUE.exec(text)?.[0];
    if (!value || !isSecretValue(name, joint, value)) continue;
    masked += text.slice(copied, start) + maskedInQuotes(value);
    copied = start + value.length;
  }
  return masked + text.slice(copied);
}

const maskedInQuotes = (value: string) => value.replace(unquoted(value), MASK);

const maskedPlace = (all: string, lead: string, value: string) =>
  REFERENCE.test(unquoted(value)) ? all : lead + maskedInQuotes(value);

let inEnvironment: readonly string[] | undefined;

/** A job inherits crewtop's variables, and may print one whose value has no known shape. The longest come first. */
const secretsInEnvironment = () =>
  Object.entries(process.env)
    .flatMap(([name, value = '']) => (ENVIRONMENT_NAME.test(name) ? value.trim() : []))
    .filter((value) => value.length >= SHORTEST_IN_ENVIRONMENT && !Number.isFinite(Number(value)))
    .filter((value) => !PATH.test(value) && !RELATIVE_FILE.test(value))
    .flatMap((value) => [value, value.replace(/\s/g, ' ')])
    .sort((a, b) => b.length - a.length);

export function maskSecrets(text: string): string {
  if (SHORT_WORD.test(text)) return text;
  inEnvironment ??= secretsInEnvironment();
  let masked = text;
  for (const value of inEnvironment) masked = masked.replaceAll(value, MASK);
  masked = masked.replace(SECRET_SHAPES, MASK);
  if (!JOINT.test(masked)) return masked;
  for (const { sign, places } of SECRET_PLACES) {
    if (sign.test(masked)) for (const place of places) masked = masked.replace(place, maskedPlace);
  }
  return maskNamedValues(masked);
}

/** Whether the text holds a secret, masked or not. Such a text is no use in a fix. */
export const holdsSecret = (text: string): boolean => maskSecrets(text).includes(MASK);
