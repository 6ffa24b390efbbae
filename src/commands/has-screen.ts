import { textOf } from '../runtime/sources/files.ts';
import { printRemark } from './output.ts';

/** Node reserves 10 GB for the WebAssembly of Ink's layout. Our scanner takes as much, but does without if it must. */
const LEAST_ADDRESS_SPACE = 14_000_000 * 1024;

let answer: boolean | undefined;

/** Ink is asked nothing, since it aborts where it cannot start. */
export function whyInkCannotRun(): string | undefined {
  if (!('WebAssembly' in globalThis)) return 'the screen needs WebAssembly, which Node lacks under --jitless.';
  const limit = Number(/^Max address space +(\d+)/m.exec(textOf('/proc/self/limits') ?? '')?.[1]);
  if (limit < LEAST_ADDRESS_SPACE) return `the screen needs a ulimit -v of ${LEAST_ADDRESS_SPACE / 1024} or more.`;
  return undefined;
}

function canDraw(): boolean {
  const obstacle = whyInkCannotRun();
  if (obstacle) printRemark(`${obstacle} Printing plain lines.`);
  return !obstacle;
}

/** A CI may give its job a terminal, at which nobody will ever press a key. */
const isUnattended = ({ CI = '', TERM } = process.env) => TERM === 'dumb' || !/^(0|false|)$/i.test(CI);

/** Whether to draw the screen, rather than print plain lines. */
export function hasScreen(): boolean {
  answer ??= process.stdout.isTTY === true && !isUnattended() && canDraw();
  return answer;
}
