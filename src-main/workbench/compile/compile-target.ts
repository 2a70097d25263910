import { LRUCache } from 'lru-cache';
import { analyse, type Analysis } from '../../analysis/analyse';
import { compile } from '../../compiler/compile';
import type { Compilation } from '../../compiler/model';
import type { CompileSettings, NodeInput } from '../../compiler/settings';
import { RecordingTree, type ReadSet } from '../../source/recording-tree';
import type { SourceTree } from '../../source/source-tree';
import type { Target } from '../snapshot';
import { discoveryOf } from './discovery-of';
import { treeOf } from './trees';

/** One node's compile, with its analysis when first wanted. It stays in its worker. */
export class CompiledNode {
  readonly compilation: Compilation;
  private readonly recorder: RecordingTree;
  private analysed: Analysis | undefined;

  constructor(tree: SourceTree, node: NodeInput, settings: CompileSettings) {
    this.recorder = new RecordingTree(tree);
    this.compilation = compile(this.recorder, node, settings);
  }

  get analysis(): Analysis {
    return (this.analysed ??= analyse(this.compilation));
  }

  /** What the compile has read, and whoever has used `compilation.tree` since. */
  get readSet(): ReadSet {
    return this.recorder.readSet;
  }

  /** If this result holds for `tree` too, later reads go to that tree. */
  moveTo(tree: SourceTree): boolean {
    return this.recorder.moveTo(tree);
  }
}

/** Each holds a whole catalog with its origins; this covers an editor's node and both sides of a comparison. */
const recent = new LRUCache<string, CompiledNode>({ max: 3 });

/**
 * Compiles a node, unless this thread has a result whose inputs are all unchanged. So two targets may give
 * the very same object. Fails with `unknown-node` or `bad-facts`; errors in the code are in the result.
 */
export async function compileTarget(target: Target): Promise<CompiledNode> {
  const tree = treeOf(target.tree);
  const { node, settings: found } = (await discoveryOf(target)).target(target.node);
  const settings = { ...found, now: target.now, seed: target.now, ...target.adjust };
  const key = JSON.stringify([node, settings]);
  const known = recent.get(key);
  if (known?.moveTo(tree)) return known;
  const compiled = new CompiledNode(tree, node, settings);
  recent.set(key, compiled);
  return compiled;
}
