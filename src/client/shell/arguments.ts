// A program's arguments, told apart.

/** The arguments that are neither options nor their values. `valued` matches the options that take the next word. */
export function operandsOf(args: readonly string[], valued?: RegExp): string[] {
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (valued?.test(arg)) at++;
    else if (!arg.startsWith('-')) operands.push(arg);
  }
  return operands;
}

/** The values of an option, whether it is spelt `-m a` or `--message=a`. */
export function valuesOf(args: readonly string[], option: RegExp): string[] {
  return args.flatMap((arg, at) => {
    if (option.test(arg)) return args[at + 1] ?? [];
    const equals = arg.indexOf('=');
    return equals > 0 && option.test(arg.slice(0, equals)) ? arg.slice(equals + 1) : [];
  });
}

/** Whether a one-letter option is given, alone or in a cluster such as `-rf`. */
export const hasLetter = (args: readonly string[], letter: string): boolean =>
  args.some((arg) => /^-[a-zA-Z]+$/.test(arg) && arg.includes(letter));

/** Splits `git -C lib commit -a` into `commit` and `-a`. */
export function subcommandOf(args: readonly string[], valued?: RegExp): { name: string; args: readonly string[] } {
  let at = 0;
  while (/^[-+]/.test(args[at] ?? '')) at += valued?.test(args[at] ?? '') ? 2 : 1;
  return { name: args[at] ?? '', args: args.slice(at + 1) };
}

export const gitCommandOf = ({ program, args }: { program: string; args: readonly string[] }) =>
  program === 'git' ? subcommandOf(args, /^(-[cC]|--git-dir|--work-tree)$/) : undefined;

export const asksForHelp = (args: readonly string[]): boolean =>
  args.some((arg) => arg === '--help' || arg === '--version' || arg === '-h') ||
  (args.length === 1 && /^(-V|version|help)$/.test(args[0] ?? ''));
