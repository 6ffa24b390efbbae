import { attempt } from '../basics/errors.ts';
import { printRemark } from './output.ts';

// Node's types leave out what its engine provides.
declare const WebAssembly: { Memory: new (size: { initial: number }) => object };

let answer: boolean | undefined;

/** Ink's layout engine is WebAssembly, which `--jitless` turns off and a low `ulimit -v` leaves no room for. */
function canDraw(): boolean {
  if (attempt(() => new WebAssembly.Memory({ initial: 1 }))) return true;
  printRemark(
    'the screen needs WebAssembly, which Node lacks under --jitless or a low ulimit -v. Printing plain lines.',
  );
  return false;
}

/** Whether to draw the screen, rather than print plain lines. */
export function hasScreen(): boolean {
  answer ??= process.stdout.isTTY === true && canDraw();
  return answer;
}
