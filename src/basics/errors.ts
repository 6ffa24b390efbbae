/** A wrong call or an unreadable target: its message is shown without a stack, and the exit code is 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Each bundle has its own copy of the class, so `instanceof` misses an error from another bundle. */
export const isInputError = (error: unknown): error is InputError =>
  error instanceof Error && error.name === 'InputError';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  EISDIR: 'it is a folder',
  ENOTDIR: 'no such file or folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large',
};

export const causeOf = (error: unknown): string =>
  CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? (error instanceof Error ? error.message : String(error));

/** For reads that race with the client, which creates, moves and removes its files at any time. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
