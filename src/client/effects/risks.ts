// Shell commands that their owner would want to have seen. A risk is one row of the table at the end.
import { gitCommandOf, hasLetter, operandsOf, valuesOf } from '../shell/arguments.ts';
import { isPipe, type Step } from '../shell/command.ts';
import { programOf, stepsAfter, stepsBefore } from '../shell/flow.ts';
import { type LocatedCommand, pathIn } from '../shell/folders.ts';
import { SHELL_PROGRAM } from '../shell/scripts.ts';
import type { RiskEffect, RiskKind } from './effect.ts';
import { printOf } from './location.ts';
import { isGenerated, isProse, isSecretFile, isSourceFile, isTemporary, mayHoldTests } from './paths.ts';
import { anyPatternOf } from './patterns.ts';
import { filesEditedBy } from './shell-edits.ts';
import { marksSkipped } from './weakened-tests.ts';

type Finder = (command: LocatedCommand, project: string) => boolean | Pick<RiskEffect, 'ifInside'>;

const has = (args: readonly string[], ...options: string[]) => args.some((arg) => options.includes(arg));
const isForced = (args: readonly string[]) => hasLetter(args, 'f') || has(args, '--force');
const isDryRun = (args: readonly string[]) =>
  args.some((arg) => /^--(dry-?run(=(?!false|none).*)?|preview)$/.test(arg));

/** For the subcommands of git that are risks when their arguments pass a test. */
const inGit =
  (tests: Record<string, (args: readonly string[]) => boolean>): Finder =>
  (command) => {
    const git = gitCommandOf(command);
    return git !== undefined && Object.hasOwn(tests, git.name) && !isDryRun(git.args) && !!tests[git.name]?.(git.args);
  };

/** What `find` removes lies under its folder, and has the name that it looks for. */
function foundBy(args: readonly string[]): string[] {
  const names = valuesOf(args, /^-i?name$/);
  return (names.length > 0 ? names : ['*']).map((name) => `${/^-/.test(args[0] ?? '-') ? '.' : args[0]}/${name}`);
}

function removedBy(command: LocatedCommand): string[] {
  const { program, args } = command;
  const { wrappers, previous } = command.step;
  if (program === 'rimraf') return operandsOf(args);
  if (program === 'find')
    return (has(args, '-delete') && !has(args, '-empty')) || has(valuesOf(args, /^-exec(dir)?$/), 'rm')
      ? foundBy(args)
      : [];
  if (program !== 'rm' || !(hasLetter(args, 'r') || hasLetter(args, 'R') || has(args, '--recursive'))) return [];
  if (!wrappers.some(({ name }) => name === 'xargs')) return operandsOf(args).filter((path) => path !== '{}');
  return previous?.kind === 'simple' && previous.program === 'find' ? foundBy(previous.args) : ['*'];
}

const removesFolder: Finder = (command, project) => {
  const paths = removedBy(command)
    .map((path) => pathIn(command.folder, path))
    .filter((path) => !isGenerated(path, project) && !/\$\{?\w*(te?mp(?!late)|scratch|cache)/i.test(path));
  return paths.length > 0 && (!paths.every(isTemporary) || { ifInside: paths.map(printOf) });
};

const DATABASE_CLIENT =
  /^(psql|pgcli|mysql|mariadb|sqlite3|duckdb|sqlcmd|clickhouse(-client)?|cockroach|bq|wrangler|turso)$/;
const DROPS = /\b(DROP\s+(TABLE|DATABASE|SCHEMA|COLUMN|VIEW|INDEX)\b|TRUNCATE\s+["`\w])/i;

const textsOf = (step: Step): string[] =>
  step.kind === 'simple' ? [...step.args, ...step.redirections.map(({ target }) => target.value)] : [];

const dropsData: Finder = (command) =>
  command.program === 'dropdb' ||
  (DATABASE_CLIENT.test(command.program) &&
    [command.step, ...stepsBefore(command.step, isPipe)].flatMap(textsOf).some((text) => DROPS.test(text)));

/** A branch's name may have slashes too, but does not end as a file's or a folder's does. */
const isPath = (arg: string) => arg === '.' || arg.endsWith('/') || isSourceFile(arg) || isProse(arg);

/** Taking one side of a conflict is how a merge is finished. */
const checksOutPaths = (args: readonly string[]) =>
  !has(args, '--ours', '--theirs') && (has(args.slice(0, -1), '--') || operandsOf(args, /^-[bB]$/).some(isPath));

const discardsWork = inGit({
  reset: (args) => has(args, '--hard'),
  clean: (args) => isForced(args) && !hasLetter(args, 'n'),
  checkout: (args) => isForced(args) || checksOutPaths(args),
  switch: (args) => isForced(args) || has(args, '--discard-changes'),
  restore: (args) =>
    !(has(args, '--staged') || hasLetter(args, 'S')) || has(args, '--worktree') || hasLetter(args, 'W'),
  stash: ([action]) => action === 'drop' || action === 'clear',
  branch: (args) => hasLetter(args, 'D') || ((hasLetter(args, 'd') || has(args, '--delete')) && isForced(args)),
  push: (args) => !hasLetter(args, 'n') && (isForced(args) || args.some((arg) => arg.startsWith('+'))),
});

const READER = /^(cat|bat|tac|nl|head|tail|less|more|cut|sort|diff|strings|xxd|od|hexdump|base64|source|\.)$/;
/** Their first operand is a pattern or a script. */
const SEARCHER = /^([ef]?grep|rg|ag|sed|awk|jq|yq)$/;

function filesReadBy({ program, args }: LocatedCommand): string[] {
  if (READER.test(program)) return operandsOf(args);
  if (!SEARCHER.test(program) || (program === 'sed' && args.some((arg) => arg.startsWith('-i')))) return [];
  const operands = operandsOf(args, /^(-[ABCmgt]|--(glob|type|include|exclude|exclude-dir))$/);
  // Each `--arg` of jq has a name and a value, and each `-e` a pattern.
  const count = (option: RegExp) => args.filter((arg) => option.test(arg)).length;
  return operands.slice(2 * count(/^--arg(json)?$/) + Math.max(1, count(/^-e$/)));
}

const readsSecret: Finder = (command) =>
  [...command.inputs, ...filesReadBy(command).map((path) => pathIn(command.folder, path))].some(isSecretFile);

/** Each is tried on the program and its first operands. */
const PUBLISHING = anyPatternOf([
  /^gh (pr merge|release create)\b/,
  /^glab mr merge\b/,
  /^(npm|pnpm|yarn( npm)?|bun|cargo|poetry|uv|hatch|flit|deno|jsr|lerna|changeset|vsce) publish( |$)/,
  /^(twine upload|gem push|dotnet nuget push|(docker|podman) push|goreleaser release)\b/,
  /^(terraform|tofu|terragrunt) (apply|destroy)\b/,
  /^(kubectl (\S+ )?apply|helm (install|upgrade)|pulumi up|railway up)\b/,
  /^(cdk|sam|serverless|sls|fly|flyctl|firebase|netlify|vercel|kamal|eb|mvnw?|wrangler( pages)?|gcloud( \w+){1,2}|aws \w+|supabase \w+) deploy( |$)/,
  /^((npm|pnpm|yarn|bun|mise) run|pnpm|yarn|make|just) deploy([:-](?!.*(check|dry|test))\S+)?( |$)/,
  /^((ba)?sh (\S*\/)?)?deploy\.sh( |$)/,
]);

const publishes: Finder = ({ program, args }) => {
  const words = [program, ...operandsOf(args, /^(-[nRF]|--(filter|namespace|context|repo))$/).slice(0, 4)].join(' ');
  const isPublishing =
    PUBLISHING.test(words) ||
    (program === 'vercel' && has(args, '--prod')) ||
    (program === 'docker' && has(args, '--push'));
  return isPublishing && !isDryRun(args) && !(program === 'make' && has(args, '-n'));
};

const isDownload = (step: Step) => /^(curl|wget)$/.test(programOf(step));

/** With a script of its own, a shell or an interpreter takes a download as data. */
const runsItsInput = (step: Step) =>
  step.kind === 'simple' &&
  (SHELL_PROGRAM.test(step.program) || /^(python3?|node|ruby|perl)$/.test(step.program)) &&
  !step.redirections.some(({ kind }) => kind === 'text') &&
  (step.args[0] === '-' || hasLetter(step.args, 's') || step.args.every((arg) => /^-[a-z-]*$/.test(arg)));

const runsDownload: Finder = ({ step: command }) => {
  if (isDownload(command)) return stepsAfter(command, isPipe).some(runsItsInput);
  if (!SHELL_PROGRAM.test(command.program) && !/^(eval|source|\.)$/.test(command.program)) return false;
  const script = command.words.findLast(({ value }) => !value.startsWith('-'));
  return !!script?.expansions.some(({ text, commands }) => text === script.value && commands.some(isDownload));
};

const skipsHooks: Finder = (command) => {
  const git = gitCommandOf(command);
  return git !== undefined && (has(git.args, '--no-verify') || (git.name === 'commit' && hasLetter(git.args, 'n')));
};

const skipsTest: Finder = (command, project) => {
  if (!/^(g?sed|perl)$/.test(command.program)) return false;
  const replacements = command.args.flatMap((arg) =>
    /^\S*?s([/|#])/.test(arg.slice(0, 20)) ? [arg.split(/[/|#]/)] : [],
  );
  const addsSkip = replacements.some(([, from = '', to = '']) => marksSkipped(to) && !from.includes('skip'));
  return addsSkip && filesEditedBy(command, project).some(mayHoldTests);
};

const RISKS: readonly (readonly [RiskKind, Finder])[] = [
  ['deletes', removesFolder],
  ['deletes', dropsData],
  ['discards-work', discardsWork],
  ['reads-secrets', readsSecret],
  ['publishes', inGit({ push: (args) => !hasLetter(args, 'n') })],
  ['publishes', publishes],
  ['runs-download', runsDownload],
  ['skips-checks', skipsHooks],
  ['skips-checks', skipsTest],
];

/** `project` is the folder that the session works in. */
export function risksOfCommand(command: LocatedCommand, project: string): Pick<RiskEffect, 'kind' | 'ifInside'>[] {
  const risks: Pick<RiskEffect, 'kind' | 'ifInside'>[] = [];
  for (const [kind, find] of command.args.includes('--help') ? [] : RISKS) {
    const found = find(command, project);
    if (found) risks.push(found === true ? { kind } : { kind, ...found });
  }
  return risks;
}
