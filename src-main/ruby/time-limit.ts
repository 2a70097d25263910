import { createContext, Script } from 'node:vm';
import { SandboxFault } from './errors';

const timed: { work?: () => unknown } = createContext({});
const runWork = new Script('work()');

const tooSlow = (seconds: number): Error =>
  new SandboxFault('limit', `The Ruby code did not finish within ${seconds} seconds.`);

/**
 * Only V8's own watchdog can stop a loop inside WebAssembly, or a backtracking regular expression.
 * It runs no `finally` on its way out.
 */
export function withinSeconds<T>(
  seconds: number,
  work: () => T,
  fault: (seconds: number) => unknown = tooSlow,
): T {
  timed.work = work;
  try {
    return runWork.runInContext(timed, { timeout: Math.ceil(seconds * 1000) }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw fault(seconds);
  } finally {
    timed.work = undefined;
  }
}
