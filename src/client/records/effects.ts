// What a call does that bears on trust, and what its result says of that.

import { stripVTControlCharacters } from 'node:util';
import { label } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { digestOf } from '../effects/checks/signs.ts';
import { gitOutputIn } from '../effects/commits.ts';
import type { Effect } from '../effects/effect.ts';
import { effectsOfEditing, effectsOfReading, type Replacement } from '../effects/file-effects.ts';
import { locationOf } from '../effects/location.ts';
import { UNNAMED_PROJECT } from '../effects/paths.ts';
import { type ShellEffects, shellEffectsOf } from '../effects/shell-effects.ts';
import { weakensTests } from '../effects/weakened-tests.ts';
import { toolPathIn } from '../shell/folders.ts';
import type { CallInput } from './call-input.ts';
import { readCallResult } from './call-text.ts';
import type { Answer, Call } from './events.ts';
import type { Awaited, Row } from './row.ts';
import { EDITING_TOOLS } from './tool-names.ts';

/** Far more calls than ever run at once. Older ones have lost their results. */
const MOST_AWAITED = 1000;
/** A verdict is a short line. */
const MAX_LINE = 400;

const replacementsIn = (input: CallInput): Replacement[] =>
  (input.edits ?? [input]).flatMap(({ old_string: before, new_string: after }) =>
    typeof before === 'string' ? { before, after: after ?? '' } : [],
  );

function effectsOfTool(tool: string, input: CallInput, cwd: string, project: string): Partial<ShellEffects> {
  const { command, file_path, notebook_path, path, task_id, bash_id, limit } = input;
  const file = file_path ?? notebook_path ?? path;
  const shellId = task_id ?? bash_id;
  if (command && tool === 'Bash') return shellEffectsOf(command, cwd, project);
  if (command && tool === 'Monitor') return { ...shellEffectsOf(command, cwd, project), conduct: undefined };
  if (shellId && /^(TaskOutput|BashOutput)$/.test(tool))
    return { effects: [{ type: 'poll', shellId: label(shellId) }] };
  if (file && EDITING_TOOLS.has(tool))
    return { effects: effectsOfEditing(toolPathIn(cwd, file), project, () => replacementsIn(input)) };
  if (!file || !/^(Read|Grep|mcp__.*read.*)$/.test(tool)) return {};
  // A part of a shell's output may lack its verdict.
  return { effects: effectsOfReading(toolPathIn(cwd, file), project).filter(({ type }) => !limit || type !== 'poll') };
}

function wantedBy(effects: readonly Effect[]): Awaited['wanted'] | undefined {
  if (effects.some(({ type }) => type === 'commit')) return 'signs-and-git';
  if (effects.some(({ type }) => type === 'check' || type === 'poll')) return 'signs';
  return effects.some((effect) => effect.type === 'risk' && effect.ifWeakens) ? 'patch' : undefined;
}

/** It notes in `row.awaited` what will be wanted of the call's result. */
export function effectsOfCall(id: string, tool: string, input: CallInput, row: Row): Pick<Call, 'effects' | 'conduct'> {
  const { cwd: project = UNNAMED_PROJECT, workingDir: cwd = project } = row;
  const { effects = [], echoPrints = [], conduct } = effectsOfTool(tool, input, cwd, project);
  const wanted = wantedBy(effects);
  if (wanted && row.awaited.push({ callId: id, wanted, echoPrints }) > MOST_AWAITED) row.awaited.shift();
  return { conduct, effects: effects.length > 0 ? { from: locationOf(project), list: effects } : undefined };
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

function withPatch(answer: Answer, raw: unknown): Answer {
  const { diff = [] } = readCallResult(raw, answer.id) ?? {};
  const side = (sign: string) => diff.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join('\n');
  return { ...answer, output: { ...digestOf([], []), weakensTests: weakensTests(side('-'), side('+')) } };
}

function withOutput(answer: Answer, output: string, { wanted, echoPrints }: Awaited): Answer {
  const lines = linesOf(output);
  return {
    ...answer,
    output: { ...digestOf(lines, echoPrints), git: wanted === 'signs-and-git' ? gitOutputIn(lines) : undefined },
    // A check may fail and exit with 0.
    errorHash: answer.errorHash ?? fingerprint(output.replace(/\d+/g, '')),
  };
}

/** The answer, with what its call was waiting to learn from it. */
export function withAwaited(answer: Answer, raw: unknown, wholeText: () => string, { awaited }: Row): Answer {
  const place = awaited.findLastIndex(({ callId }) => callId === answer.id);
  const expected = place < 0 ? undefined : awaited.splice(place, 1)[0];
  if (!expected) return answer;
  return expected.wanted === 'patch' ? withPatch(answer, raw) : withOutput(answer, wholeText(), expected);
}
