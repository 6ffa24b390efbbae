// Adds to each call what it does that bears on trust, and to its result what the output says of that.
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { digestOf } from '../effects/checks/signs.ts';
import { gitOutputIn } from '../effects/commits.ts';
import { conductOf } from '../effects/conduct.ts';
import type { Effect } from '../effects/effect.ts';
import { effectsOfEditing, effectsOfReading, type Replacement } from '../effects/file-effects.ts';
import { locationOf } from '../effects/location.ts';
import { UNNAMED_PROJECT } from '../effects/paths.ts';
import { shellEffectsOf } from '../effects/shell-effects.ts';
import { weakensTests } from '../effects/weakened-tests.ts';
import { anything, maybe, nested, type Parsed, parser, recordParser, text } from '../parsing/schema.ts';
import { toolPathIn } from '../shell/folders.ts';
import { commandsRunBy } from '../shell/scripts.ts';
import { readCallResult } from './call-text.ts';
import { EDITING_TOOLS } from './calls.ts';
import type { Answer, Call, Event } from './events.ts';
import type { Row } from './row.ts';

interface Awaited {
  readonly wanted: 'signs' | 'signs-and-git' | 'patch';
  readonly echoPrints: readonly number[];
}

/** The calls whose result has not come yet and will be read, each under `#` and its id. No other result is decoded. */
export type AwaitedResults = Record<string, Awaited>;

/** A verdict is a short line. */
const MAX_LINE = 400;

const parseBlocks = recordParser(() =>
  z.object({ message: z.object({ content: z.array(z.object({ id: text, input: nested })) }) }),
);

const parseInput = recordParser(() =>
  z.object({
    command: text,
    file_path: text,
    notebook_path: text,
    path: text,
    task_id: text,
    bash_id: text,
    limit: anything,
  }),
);

type Input = Partial<Parsed<typeof parseInput>>;

const parseReplacements = parser(() => {
  const replacement = { old_string: text, new_string: text };
  return z.object({ ...replacement, edits: maybe(z.array(z.object(replacement))) });
});

function replacementsIn(rawInput: unknown): Replacement[] {
  const input = parseReplacements(rawInput);
  return (input?.edits ?? (input ? [input] : [])).flatMap(({ old_string: before, new_string: after }) =>
    typeof before === 'string' ? { before, after: after ?? '' } : [],
  );
}

function effectsOfTool(tool: string, input: Input, rawInput: unknown, project: string, cwd: string): Effect[] {
  const file = input.file_path ?? input.notebook_path ?? input.path;
  const shellId = input.task_id ?? input.bash_id;
  if (shellId && /^(TaskOutput|BashOutput)$/.test(tool)) return [{ type: 'poll', shellId: label(shellId) }];
  if (!file) return [];
  if (EDITING_TOOLS.has(tool)) return effectsOfEditing(toolPathIn(cwd, file), project, () => replacementsIn(rawInput));
  const effects = /^(Read|Grep|mcp__.*read.*)$/.test(tool) ? effectsOfReading(toolPathIn(cwd, file), project) : [];
  // A part of a shell's output may lack its verdict.
  return input.limit ? effects.filter(({ type }) => type !== 'poll') : effects;
}

function wantedBy(effects: readonly Effect[]): Awaited['wanted'] | undefined {
  if (effects.some(({ type }) => type === 'commit')) return 'signs-and-git';
  if (effects.some(({ type }) => type === 'check' || type === 'poll')) return 'signs';
  return effects.some((effect) => effect.type === 'risk' && effect.ifWeakens) ? 'patch' : undefined;
}

function withCallEffects(call: Call, raw: unknown, row: Row, awaited: AwaitedResults): Call {
  const { cwd: project = UNNAMED_PROJECT, workingDir: cwd = project } = row;
  const rawInput = parseBlocks(raw)?.message.content.find(({ id }) => id === call.id)?.input;
  const input: Input = parseInput(rawInput) ?? {};
  const commands = input.command && /^(Bash|Monitor)$/.test(call.tool) ? commandsRunBy(input.command) : undefined;
  const { effects, echoPrints } = commands
    ? shellEffectsOf(commands, cwd, project)
    : { effects: effectsOfTool(call.tool, input, rawInput, project, cwd), echoPrints: [] };
  if (!commands && effects.length === 0) return call;
  const wanted = wantedBy(effects);
  if (wanted) awaited[`#${call.id}`] = { wanted, echoPrints };
  return Object.assign(call, {
    conduct: commands && call.tool === 'Bash' ? conductOf(commands) : undefined,
    effects: effects.length > 0 ? { from: locationOf(project), list: effects } : undefined,
  });
}

/** Without colours, indentation, what a progress bar has overwritten, or the numbers that Read puts first. */
const linesOf = (output: string): string[] =>
  output
    .trim()
    .split('\n')
    .map((line) => {
      const visible = line.slice(line.trimEnd().lastIndexOf('\r') + 1).slice(0, MAX_LINE);
      return (visible.includes('\u001b') ? stripVTControlCharacters(visible) : visible)
        .replace(/^ *\d+[\t→]|^<(output|stdout)>/, '')
        .trim();
    });

function withOutput(answer: Answer, raw: unknown, { wanted, echoPrints }: Awaited): Answer {
  const { output = '', diff = [] } = readCallResult(raw, answer.id) ?? {};
  if (wanted === 'patch') {
    const side = (sign: string) => diff.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join('\n');
    return { ...answer, output: { ...digestOf([], []), weakensTests: weakensTests(side('-'), side('+')) } };
  }
  const lines = linesOf(output);
  return Object.assign(answer, {
    output: { ...digestOf(lines, echoPrints), git: wanted === 'signs-and-git' ? gitOutputIn(lines) : undefined },
    // A check may fail and exit with 0.
    errorHash: answer.errorHash ?? fingerprint(output.replace(/\d+/g, '')),
  });
}

export function withEffects(event: Event, raw: unknown, row: Row, awaited: AwaitedResults): Event {
  if (event.kind === 'call') return withCallEffects(event, raw, row, awaited);
  const expected = event.kind === 'answer' ? awaited[`#${event.id}`] : undefined;
  if (event.kind !== 'answer' || !expected) return event;
  delete awaited[`#${event.id}`];
  return withOutput(event, raw, expected);
}
