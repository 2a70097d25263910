/** Work that nobody has asked for yet, done while the page loads or the user chooses a folder. */
import { WINDOW_MEMORY_KEY, type LastSeen } from '../../src-shared/window-memory';
import { Codebase } from './codebase/codebase';
import { recentCodebases } from './codebase/recent';
import { installedPath } from './installation';
import type { TaskRunner } from './workers/runner';

/** The example's database uses Hiera and a Ruby template. */
const PRACTICE = {
  folder: ['resources', 'examples', 'bookshop', 'base'],
  node: 'db01.example.com',
  file: 'manifests/site.pp',
};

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

/** All that a window asks on its way to the first graph. */
async function practise(runner: TaskRunner): Promise<void> {
  const example = Codebase.open(installedPath(...PRACTICE.folder), { runner });
  const target = await example.target({ node: PRACTICE.node });
  await Promise.all([
    example.run('compile/outlineNode', target),
    example.run('graph/read', target),
    example.run('editor/onNode', { ...target, path: PRACTICE.file }),
    example.run('settings/describeSettings', target),
    example.run('editor/structure', { ...target, path: PRACTICE.file }),
  ]);
}

/** Only what the worker caches by content is of use later: the folder is read afresh when it is opened. */
async function rehearseLastCodebase(runner: TaskRunner, signal: AbortSignal): Promise<void> {
  const [last] = recentCodebases();
  if (!last) return;
  const codebase = Codebase.open(last.root, { runner });
  const node = lastNodeOf(codebase);
  if (node === undefined) return;
  await codebase.run('compile/findProblems', { ...(await codebase.plainSnapshot()), node }, { signal });
}

/** A worker's first tasks also load the compiler, Ruby and their own code. `signal` says that a folder was chosen. */
export async function warmUp(runner: TaskRunner, signal: AbortSignal): Promise<void> {
  await practise(runner).catch(ignore);
  await rehearseLastCodebase(runner, signal).catch(ignore);
}
