// Reads a call's output for the lines in which runners give their verdict.
import { unique } from '../../../basics/lists.ts';
import { fingerprint } from '../../../basics/plain.ts';
import type { EchoedLine, Landmark, OutputDigest, Sign } from '../effect.ts';
import { anyPatternOf } from '../patterns.ts';
import { echoIn } from './echoes.ts';
import { RUNNERS } from './runners.ts';
import { BANNER, kindOfTask, TASK_LINES, TASK_PREFIX } from './tasks.ts';

const RUNNER_VERDICTS = ['empty', 'failed', 'passed'] as const;
const TASK_VERDICTS = ['not-started', 'empty', 'failed', 'passed', 'started'] as const;
const SPEAKS_OF_TROUBLE =
  /(?<![\w./-]|\b(?:0|no) )(?:\w*error|errors|failed|failure|panic|fatal|killed|terminated|segmentation fault)(?![\w/-]|\.\w|[:=] ?0)/i;
const CLIENTS_NOTE =
  /^(\((Bash completed with no output|No content|no output)\)|Shell cwd was reset to .*|\[This command modified .*|Exit code \d+)$/i;
const CLIENTS_CUT = /^(<persisted-output>|Output too large \()/;
const CUT_AT_END = /^\.{3} \[\d+ (lines|characters) truncated\] \.{3}$/;
/** An output of more is not worth reading on: only its failures are still noted. */
const MOST_SIGNS = 200;

const ANY_VERDICT = anyPatternOf(RUNNERS.flatMap(({ empty, failed, passed }) => [empty, failed, passed]));

const firstGroup = (match: RegExpExecArray | null | undefined) => match?.slice(1).find(Boolean);

type Reading = Omit<Sign, keyof Landmark | 'times'>;

function runnerReading(line: string): Reading | undefined {
  for (const verdict of ANY_VERDICT.test(line) ? RUNNER_VERDICTS : []) {
    const runners = RUNNERS.filter((runner) => runner[verdict]?.test(line));
    if (runners.length === 0) continue;
    const count = Number(firstGroup(runners[0]?.[verdict]?.exec(line))) || undefined;
    return { verdict, runners: runners.map(({ name }) => name), kinds: unique(runners.map(({ kind }) => kind)), count };
  }
  return undefined;
}

function taskReading(line: string): Reading | undefined {
  for (const verdict of TASK_VERDICTS) {
    const match = TASK_LINES[verdict].exec(line);
    if (!match) continue;
    const task = firstGroup(match);
    const kind = task && kindOfTask(task);
    return { verdict, runners: [], task: task ? fingerprint(task) : undefined, kinds: kind ? [kind] : [] };
  }
  return undefined;
}

const readingOf = (line: string) => runnerReading(line) ?? taskReading(line);

class SignCollector {
  readonly signs: Sign[] = [];
  readonly echoes: (EchoedLine & Landmark)[] = [];
  textLines = 0;
  readonly #echoPrints: ReadonlySet<number>;

  constructor(echoPrints: readonly number[]) {
    this.#echoPrints = new Set(echoPrints);
  }

  read(text: string, line: number): void {
    if (!text || CLIENTS_NOTE.test(text)) return;
    const place = { line, textBefore: this.textLines };
    const echo = echoIn(text, this.#echoPrints);
    if (echo) {
      if (this.echoes.length < MOST_SIGNS) this.echoes.push({ ...echo, ...place });
      return;
    }
    const bare = text.replace(TASK_PREFIX, '');
    const reading = readingOf(text) ?? (bare === text ? undefined : readingOf(bare));
    if (!reading && (!bare || BANNER.test(bare))) return;
    if (!reading || reading.verdict === 'failed') this.textLines++;
    if (reading) this.#add({ ...reading, ...place, times: 1 });
    else if (SPEAKS_OF_TROUBLE.test(bare)) this.#add({ verdict: 'doubt', runners: [], kinds: [], ...place, times: 1 });
  }

  #add(sign: Sign): void {
    const { signs } = this;
    const sinceEcho = () => signs.slice(-1).find(({ line }) => line > (this.echoes.at(-1)?.line ?? -1));
    // Passing tests log errors too, and then their summary follows.
    if (sinceEcho()?.verdict === 'doubt' && sign.verdict !== 'started') signs.pop();
    const last = sinceEcho();
    if (last?.verdict === sign.verdict && last.task === sign.task && last.runners.join() === sign.runners.join()) {
      const count = sign.verdict === 'passed' ? (last.count ?? 0) + (sign.count ?? 0) : (sign.count ?? last.count);
      signs[signs.length - 1] = { ...last, count: count || undefined, times: last.times + 1 };
    } else if (signs.length < MOST_SIGNS) signs.push(sign);
    else if (sign.verdict === 'failed') signs[MOST_SIGNS] = sign;
  }
}

/** `lines` are trimmed, and `echoPrints` are those of the call's own `echo` commands. */
export function digestOf(lines: readonly string[], echoPrints: readonly number[]): OutputDigest {
  const collector = new SignCollector(echoPrints);
  for (const [at, line] of lines.entries()) collector.read(line, at);
  const { signs, echoes, textLines } = collector;
  const isCut = CLIENTS_CUT.test(lines[0] ?? '') || CUT_AT_END.test(lines.at(-1) ?? '');
  return { signs, echoes, end: { line: lines.length, textBefore: textLines }, isCut };
}
