// Reads a call's output for the lines in which runners give their verdict.
import { fingerprint } from '../../../basics/plain.ts';
import type { OutputDigest, Sign } from '../effect.ts';
import { echoIn } from './echoes.ts';
import { RUNNERS } from './runners.ts';
import { BANNER, TASK_LINES, TASK_PREFIX } from './tasks.ts';

const RUNNER_VERDICTS = ['empty', 'failed', 'passed'] as const;
const TASK_VERDICTS = ['not-started', 'failed', 'passed', 'started'] as const;
const SPEAKS_OF_TROUBLE =
  /(?<![\w./-]|\b(?:0|no) )(?:\w*error|errors|failed|failure|panic|fatal|killed|segmentation fault)(?![\w/-]|\.\w|[:=] ?0)/i;
const CLIENTS_NOTE =
  /^(\((Bash completed with no output|No content|no output)\)|Shell cwd was reset to .*|Exit code \d+)$/i;
const CLIENTS_CUT = /^(<persisted-output>|Output too large \()/;
const CUT_AT_END = /^\.{3} \[\d+ (lines|characters) truncated\] \.{3}$/;
/** An output of more is not worth reading on: only its failures are still noted. */
const MOST_SIGNS = 200;

let anyVerdict: RegExp | undefined;

/** Most lines are no verdict, and one pattern tells so sooner than a hundred. */
function mayBeVerdict(line: string): boolean {
  anyVerdict ??= new RegExp(
    RUNNERS.flatMap((runner) => RUNNER_VERDICTS.flatMap((verdict) => runner[verdict]?.source ?? [])).join('|'),
  );
  return anyVerdict.test(line);
}

const firstGroup = (match: RegExpExecArray | null | undefined) => match?.slice(1).find(Boolean);

function runnerSign(line: string): Sign | undefined {
  for (const verdict of mayBeVerdict(line) ? RUNNER_VERDICTS : []) {
    const runners = RUNNERS.filter((runner) => runner[verdict]?.test(line));
    if (runners.length === 0) continue;
    const count = Number(firstGroup(runners[0]?.[verdict]?.exec(line))) || undefined;
    return { verdict, runners: runners.map(({ name }) => name), count, times: 1 };
  }
  return undefined;
}

function taskSign(line: string): Sign | undefined {
  for (const verdict of TASK_VERDICTS) {
    const match = TASK_LINES[verdict].exec(line);
    const task = firstGroup(match);
    if (match) return { verdict, runners: [], task: task ? fingerprint(task) : undefined, times: 1 };
  }
  return undefined;
}

const signIn = (line: string) => runnerSign(line) ?? taskSign(line);

function add(signs: Sign[], sign: Sign): void {
  // Passing tests log errors too, and then their summary follows.
  if (signs.at(-1)?.verdict === 'doubt') signs.pop();
  const last = signs.at(-1);
  if (last?.verdict === sign.verdict && last.task === sign.task && last.runners.join() === sign.runners.join()) {
    const count = sign.verdict === 'passed' ? (last.count ?? 0) + (sign.count ?? 0) : (sign.count ?? last.count);
    signs[signs.length - 1] = { ...sign, count: count || undefined, times: last.times + 1 };
  } else if (signs.length < MOST_SIGNS) signs.push(sign);
  else if (sign.verdict === 'failed') signs[MOST_SIGNS] = sign;
}

/** `lines` are trimmed, and `echoPrints` are those of the call's own `echo` commands. */
export function digestOf(lines: readonly string[], echoPrints: readonly number[]): OutputDigest {
  const prints = new Set(echoPrints);
  const signs: Sign[] = [];
  const echoes: OutputDigest['echoes'][number][] = [];
  let hasOtherText = false;
  for (const line of lines) {
    if (!line || CLIENTS_NOTE.test(line)) continue;
    const echo = echoIn(line, prints);
    const bare = line.replace(TASK_PREFIX, '');
    const sign = echo ? undefined : (signIn(line) ?? (bare === line ? undefined : signIn(bare)));
    if (echo) echoes.push(echo);
    else if (sign) add(signs, sign);
    else if (bare && !BANNER.test(bare)) {
      hasOtherText = true;
      if (SPEAKS_OF_TROUBLE.test(bare)) add(signs, { verdict: 'doubt', runners: [], times: 1 });
    }
  }
  const isCut = CLIENTS_CUT.test(lines[0] ?? '') || CUT_AT_END.test(lines.at(-1) ?? '');
  return { signs, lines: lines.length, hasOtherText, isCut, echoes: echoes.slice(-MOST_SIGNS) };
}
