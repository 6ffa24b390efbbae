// Ink's throttle leaves timers behind that nothing can cancel, and they would hold up the exit for seconds.
import { printed } from './output.ts';

let isRequested = false;

export function requestPromptExit(): void {
  isRequested = true;
}

/** For when the command has done all its work. */
export async function exitIfRequested(): Promise<void> {
  if (!isRequested) return;
  await printed();
  process.exit();
}
