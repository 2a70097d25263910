import { basisOf } from '../../../src-shared/basis';
import type { LandedFile } from '../../../src-shared/questions/landed-file';
import { landedFile } from '../../analysis/questions';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import { treeOf } from '../compile/trees';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export async function fileOnNode(
  input: Target & { path: string },
  context: TaskContext,
): Promise<LandedFile> {
  const { node, path, showSensitive } = input;
  const { analysis } = await compileTarget(input, context);
  const gaps = (await discoveryOf(input, context)).gapsAround([node]);
  return {
    node,
    ...landedFile(analysis, treeOf(input.tree, context), path, showSensitive),
    basis: basisOf([[node, await statusOfTarget(input, analysis, context)]], gaps),
  };
}
