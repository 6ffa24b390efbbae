import { plain, plainJson } from '../basics/plain.ts';

/** A reader that has gone, as `head` does, is no fault of ours. */
export function onClosedOutput(listener: () => void): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
    listener();
  });
}

function write(text: string): void {
  if (process.stdout.listenerCount('error') === 0) onClosedOutput(() => {});
  process.stdout.write(`${text}\n`);
}

/** Every line of text leaves through here, so none can carry a control character. */
export const printLines = (lines: readonly string[]): void => write(lines.map(plain).join('\n'));

export const printJson = (value: unknown): void => write(plainJson(value));
