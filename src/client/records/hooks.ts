// Hooks that failed. Exit code 2 is a hook's way to block a call, and any other failure blocks nothing.
import * as z from 'zod/mini';
import { label } from '../../basics/plain.ts';
import { amount, maybe, recordParser, text } from '../parsing/schema.ts';
import { markOf, type Row, type RowReader } from './row.ts';

const BLOCKING_EXIT = 2;

interface HookFailure {
  readonly hook?: string | null;
  readonly command?: string | null;
  readonly output?: string | null;
  readonly exitCode?: number | null;
}

const failureOf = (row: Row, { hook, command, output, exitCode }: HookFailure) =>
  markOf(row, {
    type: 'hook-failure',
    hook: label(hook ?? 'hook'),
    command: command ? label(command) : undefined,
    text: label(output?.replace(/^Failed with non-blocking status code: /, '') ?? ''),
    exitCode: exitCode ?? undefined,
    isBlocking: exitCode === BLOCKING_EXIT,
  });

const parseAttachment = recordParser(() =>
  z.object({
    attachment: z.object({
      hookName: text,
      command: text,
      stderr: text,
      exitCode: amount,
      blockingError: maybe(z.object({ blockingError: text, command: text })),
    }),
  }),
);

/** A transcript's `hook_non_blocking_error` or `hook_blocking_error`. */
export const readHookAttachment: RowReader = (raw, row) => {
  const { hookName: hook, command, stderr, exitCode, blockingError: block } = parseAttachment(raw)?.attachment ?? {};
  return [
    block
      ? failureOf(row, { hook, command: block.command, output: block.blockingError, exitCode: BLOCKING_EXIT })
      : failureOf(row, { hook, command, output: stderr, exitCode }),
  ];
};

const parseResponse = recordParser(() => z.object({ hook_name: text, outcome: text, stderr: text, exit_code: amount }));

/** A log names the hook's event, and not its command. */
export const readHookResponse: RowReader = (raw, row) => {
  const { hook_name: hook, outcome, stderr: output, exit_code: exitCode } = parseResponse(raw) ?? {};
  return outcome === 'error' ? [failureOf(row, { hook, output, exitCode })] : [];
};
