/** The entry of each worker thread. */
import { join } from 'node:path';
import { runWithByteCode } from './byte-code';

runWithByteCode(join(import.meta.dirname, 'worker.cjs'));
