import { createContext, Script } from 'node:vm';
import { SandboxFault } from './errors';

const timed: { work?: () => unknown } = createContext({});
const runWork = new Script('work()');

/** Only V8's own watchdog can stop a loop inside WebAssembly. It runs no `finally` on its way out. */
export function withinSeconds<T>(seconds: number, work: () => T): T {
  timed.work = work;
  try {
    return runWork.runInContext(timed, { timeout: seconds * 1000 }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new SandboxFault('limit', `The Ruby code did not finish within ${seconds} seconds.`);
  } finally {
    timed.work = undefined;
  }
}
