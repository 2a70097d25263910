/** Work that nobody has asked for yet, done while the page loads or the user chooses a folder. */
import { WINDOW_MEMORY_KEY, type LastSeen } from '../../src-shared/window-memory';
import type { Codebase, Engine } from '../engine';
import { recentCodebases } from './codebase/recent';

/** A failure will be met again, and reported, by whoever does ask. */
const ignore = (): void => {};

function lastNodeOf(codebase: Codebase): string | undefined {
  const { view, node } = codebase.store<LastSeen | null>('state').get(WINDOW_MEMORY_KEY) ?? {};
  return view === 'explore' && typeof node === 'string' ? node : undefined;
}

export function compileLastNode(codebase: Codebase): void {
  const node = lastNodeOf(codebase);
  if (node === undefined) return;
  codebase
    .target({ node })
    .then((target) => codebase.run('compile/findProblems', target))
    .catch(ignore);
}

/** Only what the worker caches by content is of use later: the folder is read afresh when it is opened. */
async function rehearseLastCodebase(engine: Engine, signal: AbortSignal): Promise<void> {
  const [last] = recentCodebases(engine.home);
  if (!last) return;
  const codebase = engine.open(last.root);
  const node = lastNodeOf(codebase);
  if (node === undefined) return;
  await codebase.run('compile/findProblems', { ...(await codebase.plainSnapshot()), node }, { signal });
}

/** `signal` says that a folder was chosen. */
export function warmUp(engine: Engine, signal: AbortSignal): Promise<void> {
  engine.expect('many');
  return rehearseLastCodebase(engine, signal).catch(ignore);
}
