/** Work that nobody has asked for yet, done while the page loads or the user chooses a folder. */
import { WINDOW_MEMORY_KEY, type LastSeen } from '../../src-shared/window-memory';
import { attempt } from '../storage/disk-errors';
import { Codebase } from './codebase/codebase';
import { installedPath } from './installation';
import type { TaskRunner } from './workers/runner';

/** The example's database uses Hiera and a Ruby template. */
const PRACTICE = {
  folder: ['resources', 'examples', 'bookshop', 'base'],
  node: 'db01.example.com',
  file: 'manifests/site.pp',
};

/** A failure will be met again, and reported, by whoever does ask. */
function compileAhead(codebase: Codebase, node: string): void {
  codebase
    .target({ node })
    .then((target) => codebase.run('compile/findProblems', target))
    .catch(() => {});
}

export function compileLastNode(codebase: Codebase): void {
  const { view, node } = codebase.store<LastSeen | null>('state').get(WINDOW_MEMORY_KEY) ?? {};
  if (view === 'explore' && typeof node === 'string') compileAhead(codebase, node);
}

/** All that a window asks on its way to the first graph. */
async function practise(example: Codebase): Promise<void> {
  const target = await example.target({ node: PRACTICE.node });
  await Promise.all([
    example.run('compile/outlineNode', target),
    example.run('graph/read', target),
    example.run('editor/onNode', { ...target, path: PRACTICE.file }),
    example.run('settings/describeSettings', target),
    example.run('editor/structure', { ...target, path: PRACTICE.file }),
  ]);
}

/** A worker's first tasks also load the compiler, Ruby and their own code. */
export function warmUp(runner: TaskRunner): void {
  const example = attempt(() => Codebase.open(installedPath(...PRACTICE.folder), { runner }));
  if (example) practise(example).catch(() => {});
}
