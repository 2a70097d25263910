import { runInNewContext } from 'node:vm';
import { SandboxFault } from './errors';

/** For Ruby that runs outside a compile, which has a time limit of its own. */
export function withinSeconds<T>(seconds: number, work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { timeout: seconds * 1000 }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new SandboxFault('limit', `The Ruby code did not finish within ${seconds} seconds.`);
  }
}
