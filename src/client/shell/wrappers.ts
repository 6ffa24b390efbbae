// Programs that run the rest of their arguments as a command.
import type { SimpleCommand, Word, Wrapper } from './command.ts';

interface WrapperSyntax {
  /** Options that take the next word as their value. */
  readonly valued?: RegExp;
  /** Options with which it runs nothing. */
  readonly inert?: RegExp;
  /** How many words stand between its options and the command. */
  readonly operands?: number;
  /** Any number do, and this option ends them. */
  readonly lastOption?: RegExp;
}

const PACKAGE_RUNNER: WrapperSyntax = { valued: /^(-[pwFC]|--(package|workspace|filter|dir|prefix|cwd))$/ };
const UV: WrapperSyntax = {
  valued: /^(-[pw]|--(with|with-requirements|from|python|project|directory|package|extra|group|env-file))$/,
};
const CONDA: WrapperSyntax = { valued: /^(-[np]|--(name|prefix|cwd))$/ };

const TIMEOUT: WrapperSyntax = { valued: /^(-[sk]|--signal|--kill-after)$/, operands: 1 };
const CONTAINER: WrapperSyntax = {
  valued: /^(-[euvwp]|--(env|env-file|user|volume|workdir|name|network|platform|entrypoint|mount))$/,
  operands: 1,
};

const WRAPPERS = new Map<string, WrapperSyntax>([
  ['timeout', TIMEOUT],
  ['gtimeout', TIMEOUT],
  ['time', { valued: /^(-[fo]|--format|--output)$/ }],
  ['nice', { valued: /^(-n|--adjustment)$/ }],
  ['ionice', { valued: /^-[cn]$/ }],
  ['nohup', {}],
  ['setsid', {}],
  ['noglob', {}],
  ['watch', { valued: /^(-n|--interval)$/ }],
  ['stdbuf', { valued: /^-[ioe]$/ }],
  ['caffeinate', { valued: /^-[tw]$/ }],
  ['flock', { valued: /^(-[wE]|--timeout)$/, operands: 1 }],
  ['command', { inert: /^-[vV]$/ }],
  ['builtin', {}],
  ['exec', { valued: /^-a$/ }],
  ['xargs', { valued: /^-[aEIdLnPs]$/ }],
  ['env', { valued: /^(-[uC]|--unset|--chdir)$/ }],
  ['sudo', { valued: /^(-[ugCDhpRTU]|--user|--group)$/, inert: /^-[lv]$/ }],
  ['doas', { valued: /^-[uC]$/ }],
  ['xvfb-run', { valued: /^-[nsef]$/ }],
  ['wsl', { valued: /^(-[du]|--cd|--distribution|--user)$/ }],
  ['cross-env', {}],
  ['dotenv', { valued: /^-[ecv]$/ }],
  ['direnv exec', { operands: 1 }],
  ['rtk test', {}],
  ['rtk err', {}],
  ['rtk proxy', {}],
  ['rtk', {}],
  ['npx', PACKAGE_RUNNER],
  ['bunx', PACKAGE_RUNNER],
  ['pnpx', PACKAGE_RUNNER],
  ['npm exec', PACKAGE_RUNNER],
  ['pnpm exec', PACKAGE_RUNNER],
  ['pnpm dlx', PACKAGE_RUNNER],
  ['yarn exec', PACKAGE_RUNNER],
  ['yarn dlx', PACKAGE_RUNNER],
  ['bun x', PACKAGE_RUNNER],
  ['go tool', {}],
  ['uv run', UV],
  ['uvx', UV],
  ['poetry run', {}],
  ['pipenv run', {}],
  ['pipx run', {}],
  ['pdm run', {}],
  ['conda run', CONDA],
  ['micromamba run', CONDA],
  ['python -m', {}],
  ['coverage run', { valued: /^--(source|rcfile|omit|include)$/ }],
  ['bundle exec', {}],
  ['mise exec', { lastOption: /^--$/ }],
  ['mise x', { lastOption: /^--$/ }],
  ['nix develop', { lastOption: /^(-c|--command)$/ }],
  ['nix shell', { lastOption: /^(-c|--command)$/ }],
  ['docker exec', CONTAINER],
  ['docker run', CONTAINER],
  ['docker compose exec', CONTAINER],
  ['docker compose run', CONTAINER],
  ['docker-compose exec', CONTAINER],
  ['docker-compose run', CONTAINER],
]);

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

const withoutFolder = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** What may stand within a wrapper's name, as in `python -u -m` and `docker compose -f ci.yml run`. */
const INNER_SWITCH = /^-[uBI]$/;
const INNER_OPTION = /^(-[WXfp]|--(file|profile|env-file|project-name))$/;
const PROGRAMS = new Set([...WRAPPERS.keys()].map((name) => name.split(' ')[0]));

/** The longest name of a wrapper that begins at `start`, and where it ends. */
function nameAt(words: readonly Word[], start: number): { name: string; end: number } | undefined {
  let name = withoutFolder(words[start]?.value ?? '').replace(/^python[\d.]+$/, 'python');
  if (!PROGRAMS.has(name)) return undefined;
  let found = { name, end: start + 1 };
  for (let at = start + 1; at < Math.min(words.length, start + 10); at++) {
    const value = words[at]?.value ?? '';
    if (INNER_OPTION.test(value)) at++;
    else if (!INNER_SWITCH.test(value)) {
      name += ` ${value}`;
      if (WRAPPERS.has(name)) found = { name, end: at + 1 };
    }
  }
  return found;
}

/** The wrapper that begins at `start`, if it is followed by a command. */
function wrapperAt(words: readonly Word[], start: number): Wrapper | undefined {
  const { name = '', end = 0 } = nameAt(words, start) ?? {};
  const syntax = WRAPPERS.get(name);
  if (!syntax) return undefined;

  let operands = syntax.lastOption ? Infinity : (syntax.operands ?? 0);
  for (let at = end; at < words.length; at++) {
    const value = words[at]?.value ?? '';
    if (syntax.inert?.test(value)) return undefined;
    if (syntax.lastOption?.test(value)) operands = 0;
    else if (syntax.valued?.test(value)) at++;
    else if (value.startsWith('-') || ASSIGNMENT.test(value)) continue;
    else if (operands-- === 0) return { name, words: words.slice(start, at) };
  }
  return undefined;
}

export function unwrap(words: readonly Word[]): Pick<SimpleCommand, 'wrappers' | 'program' | 'args'> {
  const wrappers: Wrapper[] = [];
  let start = 0;
  for (let wrapper = wrapperAt(words, 0); wrapper; wrapper = wrapperAt(words, start)) {
    wrappers.push(wrapper);
    start += wrapper.words.length;
  }
  const [program = '', ...args] = words.slice(start).map((word) => word.value);
  return { wrappers, program: withoutFolder(program), args };
}
