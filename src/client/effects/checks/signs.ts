// Reads a call's output for the lines in which runners give their verdict.
import { groupBy, unique } from '../../../basics/lists.ts';
import { fingerprint } from '../../../basics/plain.ts';
import type { Landmark, OutputDigest, Sign } from '../effect.ts';
import { anyPatternOf } from '../patterns.ts';
import { RUNNERS } from './runners.ts';
import { kindOfTask, TASK_LINES, TASK_PREFIX } from './tasks.ts';

const RUNNER_VERDICTS = ['empty', 'failed', 'partial', 'passed', 'started'] as const;
const TASK_VERDICTS = ['not-started', 'empty', 'failed', 'passed', 'started'] as const;
const RUNNER_LINES = RUNNER_VERDICTS.flatMap((verdict) =>
  RUNNERS.flatMap(({ name, kind, [verdict]: pattern }) => (pattern ? { verdict, name, kind, pattern } : [])),
);
const ANY_SIGN = anyPatternOf([...RUNNER_LINES.map(({ pattern }) => pattern), ...Object.values(TASK_LINES)]);
const SPEAKS_OF_TROUBLE =
  /(?<![\w./-]|\b(?:0|no) )(?:\w*error|errors|failed|failure|panic|fatal|killed|terminated|segmentation fault)(?![\w/-]|\.\w|[:=] ?0)/i;
/** A commit's subject, or a row of a coverage table, may hold any word. */
const QUOTES_A_NAME = /^(?:\[.+ [0-9a-f]{7,40}\]|[0-9a-f]{7,40}) |^\S+ +\| +[\d.]+ +\|/;
/** Lines that do not break a compiler's silence. */
const NO_REPORT = anyPatternOf([
  // The client's notes.
  /^\((?:Bash completed with no output|No content|no output)\)$|^Shell cwd was reset to |^\[This command modified |^Exit code \d+$/,
  // The banners of task runners.
  /^[>$] (?!Task |Configure )|^\S+ \S+\$ |^Done$|^Scope: .* workspace projects$|^yarn run v|^g?make(?:\[\d+\])?: (?:Entering|Leaving) directory|^npm (?:warn|notice|WARN)\b/,
  // The progress of Deno, Go and Prettier.
  /^Check \S+\.[cm]?[jt]sx?$|^go: downloading |^Checking formatting\.{3}$|^All matched files use Prettier/,
  // What leads up to the summary of the tests that follow it.
  /^bun test v\d|^RUN +v\d|^✓ |^\d+ (?:pass|skip)$|^Test (?:Files|Suites:) +\d+ passed/,
]);
const CLIENTS_CUT = /^(<persisted-output>|Output too large \()/;
const CUT_AT_END = /^\.{3} \[\d+ (lines|characters) truncated\] \.{3}$/;
/** An output of more is not worth reading on: only its failures are still noted. */
const MOST_SIGNS = 200;

/** The same for `exit $?` as written and for what it prints: `exit 0`, or `exit` in a shell that lacks the variable. */
export const echoPrintOf = (text: string): number =>
  fingerprint(text.replace(/\$\?|\$\{pipestatus\[\d\]\}|\d+/gi, '').trim() || (text.trim() && '0'));

const firstGroup = (match: RegExpExecArray | null | undefined) => match?.slice(1).find(Boolean);

type Reading = Omit<Sign, keyof Landmark | 'times'>;

function readingOf(line: string): Reading | undefined {
  if (!ANY_SIGN.test(line)) return undefined;
  const first = RUNNER_LINES.find(({ pattern }) => pattern.test(line));
  if (first) {
    const { verdict } = first;
    const runners = RUNNER_LINES.filter((row) => row.verdict === verdict && row.pattern.test(line));
    const count = Number(firstGroup(first.pattern.exec(line))) || undefined;
    return { verdict, runners: runners.map(({ name }) => name), kinds: unique(runners.map(({ kind }) => kind)), count };
  }
  const verdict = TASK_VERDICTS.find((one) => TASK_LINES[one].test(line));
  const task = verdict && firstGroup(TASK_LINES[verdict].exec(line));
  const kind = task && kindOfTask(task);
  return verdict && { verdict, runners: [], task: task ? fingerprint(task) : undefined, kinds: kind ? [kind] : [] };
}

/** `echoLine` is that of the latest `echo`, across which no signs are joined. */
function addSign(signs: Sign[], sign: Sign, echoLine: number): void {
  const latest = () => signs.slice(-1).find(({ line }) => line > echoLine);
  // Passing tests log errors too, and then their summary follows.
  if (latest()?.verdict === 'doubt' && sign.verdict !== 'started') signs.pop();
  const last = latest();
  if (last?.verdict === sign.verdict && last.task === sign.task && last.runners.join() === sign.runners.join()) {
    const count = sign.verdict === 'passed' ? (last.count ?? 0) + (sign.count ?? 0) : (sign.count ?? last.count);
    signs[signs.length - 1] = { ...last, count: count || undefined, times: last.times + 1 };
  } else if (signs.length < MOST_SIGNS) signs.push(sign);
  else if (sign.verdict === 'failed') signs[MOST_SIGNS] = sign;
}

/** Where each `echo` printed. Of several that print the same, none can be told if one is missing. */
function placesOfEchoes(prints: readonly number[], seen: readonly { print: number; place: Landmark }[]) {
  const [written, printed] = [groupBy(prints, (print) => print), groupBy(seen, ({ print }) => print)];
  const complete = new Map([...printed].filter(([print, alike]) => alike.length === written.get(print)?.length));
  return prints.map((print) => complete.get(print)?.shift()?.place ?? null);
}

/** `lines` are trimmed, and `echoPrints` are those of the call's own `echo` commands. */
export function digestOf(lines: readonly string[], echoPrints: readonly number[]): OutputDigest {
  const signs: Sign[] = [];
  const echoed: { print: number; place: Landmark }[] = [];
  let textBefore = 0;
  for (const [line, text] of lines.entries()) {
    if (!text) continue;
    const place = { line, textBefore };
    const bare = text.replace(TASK_PREFIX, '');
    const reading = readingOf(text) ?? (bare === text ? undefined : readingOf(bare));
    const add = (sign: Reading) => addSign(signs, { ...sign, ...place, times: 1 }, echoed.at(-1)?.place.line ?? -1);
    // A runner's `FAIL` must not be taken for an `echo FAIL`.
    if (reading?.verdict === 'failed') {
      add(reading);
      textBefore++;
    } else if (echoPrints.length > 0 && echoPrints.includes(echoPrintOf(text))) {
      echoed.push({ print: echoPrintOf(text), place });
    } else if (reading) add(reading);
    else if (bare && !NO_REPORT.test(bare)) {
      if (SPEAKS_OF_TROUBLE.test(bare) && !QUOTES_A_NAME.test(bare)) add({ verdict: 'doubt', runners: [], kinds: [] });
      textBefore++;
    }
  }
  const isCut = CLIENTS_CUT.test(lines[0] ?? '') || CUT_AT_END.test(lines.at(-1) ?? '');
  return { signs, echoes: placesOfEchoes(echoPrints, echoed), end: { line: lines.length, textBefore }, isCut };
}
