// A call's own `echo` commands. What they print is no output of a check, and may tell how a check ended.
import { fingerprint } from '../../../basics/plain.ts';
import { groupsAround, isPipe, type SimpleCommand, type Step } from '../../shell/command.ts';
import { mayBeSkipped, stepsAfter } from '../../shell/flow.ts';
import type { CheckEffect, EchoPrint, OutputDigest } from '../effect.ts';

const EXIT_CODE = /\$\?|\$\{PIPESTATUS\[0\]\}/;
/** Stands for the exit code in a line. */
const NUMBER = '\0';

export type Echoes = ReadonlyMap<Step, EchoPrint>;

export function echoesOf(commands: readonly SimpleCommand[]): Echoes {
  const echoes = new Map<Step, EchoPrint>();
  const later = new Map<number, number>();
  for (const command of commands.toReversed()) {
    if (command.program !== 'echo' || isPipe(command.joint) || command.redirections.length > 0) continue;
    const print = fingerprint(command.args.join(' ').trim().replace(EXIT_CODE, NUMBER));
    const fromLast = later.get(print) ?? 0;
    echoes.set(command, { print, fromLast });
    later.set(print, fromLast + 1);
  }
  return echoes;
}

export function echoIn(line: string, prints: ReadonlySet<number>): OutputDigest['echoes'][number] | undefined {
  if (prints.size === 0) return undefined;
  if (prints.has(fingerprint(line))) return { print: fingerprint(line) };
  const code = /\d+(?=\D*$)/.exec(line);
  const print = code && fingerprint(line.slice(0, code.index) + NUMBER + line.slice(code.index + code[0].length));
  return print && prints.has(print) ? { print, exitCode: Number(code[0]) } : undefined;
}

export function echoesAbout(check: SimpleCommand, echoes: Echoes): Pick<CheckEffect, 'exitCodeEcho' | 'successEcho'> {
  const end = stepsAfter(check, isPipe).at(-1) ?? check;
  const { next } = end;
  const isRepeated = groupsAround(check).some(({ kind }) => kind === 'loop');
  if (next?.kind !== 'simple' || check.negated || isRepeated || mayBeSkipped(check)) return {};
  const echo = echoes.get(next);
  if (end === check && end.joint === '&&') return echo?.fromLast === 0 ? { successEcho: echo } : {};
  const isOwnCode =
    end === check ? EXIT_CODE.test(next.text) : next.text.includes('PIPESTATUS[0]') && !isPipe(check.previous?.joint);
  return end.joint === ';' && isOwnCode ? { exitCodeEcho: echo } : {};
}
