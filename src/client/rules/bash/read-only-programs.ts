// The programs that the client lets run without a rule, and with which options. All of it was found by trial.
import type { Arguments, OptionTable } from './arguments.ts';

export interface ReadOnlyProgram extends OptionTable {
  /** Whether it only reads with these operands. Without this, any will do. */
  readonly accepts?: (given: Arguments) => boolean;
  /** Operands such as `*.ts` are allowed, though they could expand to an option. */
  readonly takesGlobs?: boolean;
}

/** These only read, whatever their arguments. */
export const HARMLESS_PROGRAMS: ReadonlySet<string> = new Set(
  `basename cal cat cmp column comm cut df diff dirname du echo expand expr false fmt fold free groups head hexdump id
  locale ls nl nproc numfmt od paste pr readlink realpath rev seq sleep stat strings tac tail tr true tsort type uname
  unexpand uptime wc which`.split(/\s+/),
);

/** These only read in just this form. */
export const HARMLESS_COMMANDS =
  /^(pwd|whoami|history|arch|ifconfig|ip addr|xargs|claude --help|node (-v|--version)|python3? --version)$/;

const noOperands = ({ operands }: Arguments) => operands.length === 0;
const lists = (given: Arguments) => noOperands(given) || given.options.some(({ text }) => /^(-l|--list)$/.test(text));

const GREP: ReadOnlyProgram = {
  safe: `-abchilnoqrsuvwxzEFGHILPRTUV --color --color= --recursive --line-number --ignore-case --count --only-matching
    --files-with-matches --extended-regexp --fixed-strings --invert-match --line-buffered --no-filename --with-filename
    --word-regexp --quiet --no-messages`,
  valued: '-defmABCD --include --exclude --exclude-dir --max-count --context --regexp --file',
  takesGlobs: true,
};
const FD: ReadOnlyProgram = { valued: '-e', refused: '-xX --exec --exec-batch' };
const CHECKSUM: ReadOnlyProgram = { safe: '-bc', takesGlobs: true };
const CHANGES = '-p --stat --numstat --shortstat --name-only --name-status --color --no-color --no-ext-diff';
const COMMITS = `${CHANGES} -s --oneline --graph --decorate --no-decorate --patch --no-patch --first-parent --abbrev-commit`;
const LOG: ReadOnlyProgram = {
  safe: `${COMMITS} --all --branches --tags --remotes --reverse --merges --no-merges --follow --left-right --topo-order`,
  valued:
    '-nSG --pretty --format --date --since --until --after --before --author --grep --max-count --skip --diff-filter',
  refused: '-LiE --output --summary --word-diff --unified --raw',
};

/** By the program's name, with its subcommands where it has them. */
export const READ_ONLY_PROGRAMS: ReadonlyMap<string, ReadOnlyProgram> = new Map(
  Object.entries<ReadOnlyProgram>({
    base64: { safe: '-d --decode', valued: '-wi' },
    date: {
      safe: '-uIR --utc --iso-8601=',
      valued: '-dr --date --rfc-3339',
      refused: '-s --set',
      accepts: ({ operands }) => operands.every((operand) => operand.startsWith('+')),
    },
    egrep: GREP,
    fd: FD,
    fdfind: FD,
    fgrep: GREP,
    file: { safe: '-biL --mime --mime-type --brief', refused: '-zCf' },
    grep: GREP,
    help: {},
    hostname: { safe: '-fsIi', accepts: noOperands },
    jq: { safe: '-rcseSnC --tab --raw-output --compact-output --arg', refused: '-f --from-file' },
    lsof: { safe: '-i' },
    man: {},
    md5sum: CHECKSUM,
    netstat: { safe: '-an' },
    pgrep: { safe: '-fl' },
    printf: { refused: '-v' },
    ps: {
      safe: '-Aaefwl --forest --no-headers',
      valued: '-upC --sort',
      refused: '-xo',
      // `ps auxe` prints the environment of every process.
      accepts: ({ operands, options }) =>
        operands.length === 0 ||
        ![...operands, ...options.map(({ text }) => text)].some((word) => /^-?[a-z]*e/i.test(word)),
    },
    rg: {
      safe: `-achilnoquvwFHLS --hidden --no-ignore --line-number --no-heading --heading --count --files-with-matches
        --json --ignore-case --smart-case --fixed-strings --only-matching --type-list --stats --column --word-regexp`,
      valued: '-defgmtABCT --type --glob --color --max-count --context --max-depth',
      refused: '-bjprsxzEIMNPUV --pre --files --multiline --sort --pcre2 --no-filename',
    },
    sha1sum: CHECKSUM,
    sha256sum: CHECKSUM,
    sort: { safe: '-bcdfghiMnrRsuVzm --unique --reverse --numeric-sort', valued: '-ktS --key', refused: '-o --output' },
    ss: { safe: '-tlnp' },
    tput: {},
    tree: { safe: '-adfiFhsCnJ --dirsfirst --noreport --gitignore --prune --du', valued: '-LIP', refused: '-oR' },
    uniq: { safe: '-cdui', valued: '-w', accepts: noOperands },

    'docker images': { safe: '-aq', valued: '--format' },
    'docker inspect': { valued: '-f' },
    'docker logs': { safe: '-ft', valued: '-n --tail --since' },
    'docker ps': { safe: '-aq --all', valued: '--format --filter' },

    'git blame': { safe: '-wsMCel --porcelain --line-porcelain', valued: '-L --date' },
    'git branch': {
      safe: '-arvl --all --remotes --verbose --list --show-current --no-color',
      valued: '--contains --merged --no-merged --sort',
      refused: '-dDmMcCfu --delete --move --format --set-upstream-to',
      accepts: lists,
    },
    'git cat-file': { safe: '-tsep' },
    'git config --get': { safe: '--global' },
    'git describe': { safe: '--tags --always --long --dirty --abbrev= --exact-match' },
    'git diff': {
      safe: `${CHANGES} -MCRu --cached --staged --summary --word-diff --quiet --check --exit-code --ignore-all-space
        --color-words --no-renames --no-index`,
      valued: '-S --diff-filter',
      refused: '-wbUz --output --ext-diff --unified --patch --raw --merge-base',
    },
    'git for-each-ref': {},
    'git grep': {
      safe: '-nilLcwEFPvh --cached --untracked --line-number',
      valued: '-eABC',
      refused: '-IO --name-only',
    },
    'git log': LOG,
    'git ls-files': {
      safe: '-comdsiz --others --cached --modified --deleted --exclude-standard --error-unmatch --ignored',
    },
    'git ls-remote': { safe: '--heads', accepts: noOperands },
    'git merge-base': { safe: '--is-ancestor' },
    'git reflog': {
      safe: '--oneline --all',
      valued: '-n --date',
      accepts: ({ operands }) => !/^(expire|delete|drop|exists)$/.test(operands[0] ?? ''),
    },
    'git remote': { safe: '-v --verbose', accepts: noOperands },
    'git rev-list': { safe: '--count --all', valued: '-n --max-count', refused: '--left-right' },
    'git rev-parse': {
      safe: `--short --short= --abbrev-ref --show-toplevel --git-dir --verify --is-inside-work-tree --git-common-dir
        --symbolic-full-name --show-prefix`,
      refused: '-q',
    },
    'git shortlog': { safe: '-sne --all --no-merges', valued: '--since' },
    'git show': {
      safe: `${COMMITS} --word-diff --raw --quiet`,
      valued: '--pretty --format --date --diff-filter',
      refused: '-w --output --summary --unified',
    },
    'git stash list': { safe: '--oneline' },
    'git stash show': { safe: '-p --stat --name-only' },
    'git status': {
      safe: '-sbv --short --branch --porcelain --ignored --untracked-files= --long',
      valued: '-u',
      refused: '-z',
    },
    'git tag': {
      safe: '-l --list',
      valued: '--sort --points-at',
      refused: '-adfms --delete',
      accepts: lists,
    },
    'git worktree list': { safe: '--porcelain' },
  }),
);
