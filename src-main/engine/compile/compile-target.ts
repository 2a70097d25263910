import { LRUCache } from 'lru-cache';
import { FailureError } from '../../../src-shared/failure';
import {
  analyse,
  secondsToAnalyse,
  unknownDefinitionOf,
  withDialectHint,
  type Analysis,
} from '../../analysis';
import { compile } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import type { CompileSettings } from '../../compiler/settings';
import { RecordingTree, type ReadSet, type SourceTree } from '../../source';
import { announceWork } from '../../values';
import { EXPORTS_NEEDED, QUERIES_NEEDED, type Target } from '../snapshot';
import { stopIfCancelled, type TaskContext } from '../workers/task-context';
import { withGaps } from './gaps';
import { prepareTarget, type PreparedNode } from './prepare';

/** One node's compile, with its analysis when first wanted. It stays in its worker. */
export class CompiledNode {
  private analysed: Analysis | undefined;

  constructor(
    readonly compilation: Compilation,
    private readonly recorder: RecordingTree,
    /** What the compile took, also for those who are given it later. */
    readonly elapsedMs: number,
  ) {}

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
const recentCompiles = (): LRUCache<string, CompiledNode> => new LRUCache({ max: 3 });

async function withSuggestions(compilation: Compilation, { home }: TaskContext): Promise<Compilation> {
  if (!compilation.problems.some(unknownDefinitionOf)) return compilation;
  const { withModuleSuggestions } = await import('../modules/suggestions');
  return { ...compilation, problems: await withModuleSuggestions(compilation.problems, home) };
}

/**
 * Compiles a node, unless this worker has a result whose inputs are all unchanged. So two targets may give
 * the very same object. Fails with `unknown-node` or `bad-facts`; errors in the code are in the result.
 * A result that is not kept dies young, which spares the garbage collector most of its work.
 */
export async function compileTarget(
  target: Target,
  context: TaskContext,
  { keep = true } = {},
): Promise<CompiledNode> {
  const prepared = await prepareTarget(target, context);
  const compiled = await compilePrepared(prepared, context, keep);
  if (lacksExports(compiled, prepared)) throw exportsNeeded(asksPuppetDb(compiled));
  return compiled;
}

export const asksPuppetDb = ({ compilation }: CompiledNode): boolean =>
  compilation.history.queries.length > 0;

export const lacksExports = (compiled: CompiledNode, { about }: PreparedNode): boolean =>
  about.awaitsExports &&
  (asksPuppetDb(compiled) || compiled.compilation.history.collections.some(({ syntax }) => syntax?.exported));

export const exportsNeeded = (forQueries = false): FailureError =>
  new FailureError(forQueries ? QUERIES_NEEDED : EXPORTS_NEEDED, 'The node depends on other nodes.');

export async function compilePrepared(
  prepared: PreparedNode,
  context: TaskContext,
  keep = true,
): Promise<CompiledNode> {
  const compiled = await compileOrReuse(prepared, context, keep);
  announceWork(secondsToAnalyse(compiled.compilation));
  context.masking.addSecretsOf(compiled.compilation, prepared.target);
  return compiled;
}

async function compileOrReuse(
  { opened, node, settings, inputs, triesLeewayOf }: PreparedNode,
  context: TaskContext,
  keep: boolean,
): Promise<CompiledNode> {
  const { tree } = opened;
  const key = `${settings.now} ${settings.seed} ${inputs}`;
  const recent = context.caches.of(recentCompiles);
  const known = recent.get(key);
  if (known?.moveTo(tree)) return known;
  const start = performance.now();
  const recorder = new RecordingTree(tree);
  const compileWith = (changes: Partial<CompileSettings>): Compilation =>
    compile(recorder, node, { ...settings, ...changes }, { isCancelled: context.isCancelled });
  let result = compileWith({});
  if (triesLeewayOf && result.history.queries.length > 0) {
    const { withLeewayChecked } = await import('../exports/leeway');
    result = withLeewayChecked(result, triesLeewayOf, (puppetDb) => compileWith({ puppetDb }));
  }
  stopIfCancelled(context);
  const compilation = withGaps(withDialectHint(result), opened);
  const elapsedMs = Math.round(performance.now() - start);
  const compiled = new CompiledNode(await withSuggestions(compilation, context), recorder, elapsedMs);
  const isOversized = compilation.problems.some(({ code }) => code === 'memory-limit');
  if (keep && !isOversized) recent.set(key, compiled);
  return compiled;
}
