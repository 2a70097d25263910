import { FailureError } from '../../src-shared/failure';

export const errorCodeOf = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;

/** The result of `work`, or undefined if it throws. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than this system allows',
  EROFS: 'the disk is read-only',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of that path is a file',
  EEXIST: 'a part of that path is a file',
};

/** Words a failure of the file system; any other error is returned as it is. */
export function diskFailure(action: string, error: unknown): unknown {
  const code = errorCodeOf(error);
  if (error instanceof FailureError || !(error instanceof Error) || !('syscall' in error)) return error;
  return new FailureError('write-failed', `Could not ${action}: ${CAUSES[code ?? ''] ?? code}.`);
}

/** Runs `work`, wording any failure of the file system as "Could not `action`". */
export function onDisk<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw diskFailure(action, error);
  }
}
