/** Answers that outlive their process. One holds while its nodes' settings and every file that it read are the same. */
import { isDeepStrictEqual } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { isOwnStop } from '../../../src-shared/diagnostic';
import { unknownDefinitionOf, type Analysis } from '../../analysis';
import { exportsWithContent, hiddenTargetsOf, Mask } from '../../analysis/secrets';
import { RecordingTree, stillValid, type ReadSet, type SourceTree } from '../../source';
import {
  asksPuppetDb,
  compilePrepared,
  exportsNeeded,
  lacksExports,
  type CompiledNode,
} from '../compile/compile-target';
import { prepareTarget, type AboutNode, type PreparedNode } from '../compile/prepare';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { isSaved, storeFor, VERSIONS_KEPT } from './policy';

/** All that an answer may be made from. Whatever is read through these trees joins its read set. */
export interface NodeCompile extends AboutNode {
  readonly analysis: Analysis;
  readonly tree: SourceTree;
}

/** `answer` gets no context, so that it cannot come to depend on something that is not recorded. */
export interface Recipe<Nodes extends readonly NodeCompile[], Question, Answer> {
  readonly name: string;
  answer(nodes: Nodes, question: Question): Answer;
  /** Packs large parts that are seldom wanted. It comes after masking, which cannot look into them. */
  readonly packed?: (masked: Answer) => Answer;
  /** For an answer that only feeds other tasks: it is not masked, and is stored only if it holds no secret. */
  readonly unmasked?: { holdsSecrets?(answer: Answer): boolean };
}

export interface Lasting<Answer> {
  readonly answer: Answer;
  /** For each node, what was read of its tree. */
  readonly reads: readonly (readonly ReadSet[])[];
}

/** One answer to a question. Other files may give another. */
interface Version extends Pick<Lasting<unknown>, 'reads'> {
  /** Packed, since most versions are only looked at. A word: a node needs the others, and must be asked with them. */
  readonly answer: Uint8Array | 'collects' | 'queries';
  /** Set where a message tells which stored module has a missing class. */
  readonly storedModules?: string;
  /** Set where a node exports content, whose masking depends on code that only its collectors run. */
  readonly hiddenTargets?: readonly (readonly string[])[];
}

const storedModulesIn = async ({ home }: TaskContext): Promise<string> =>
  (await import('../modules/suggestions')).storedModulesIn(home);

const hiddenTargetsFor = (nodes: readonly PreparedNode[]): (readonly string[])[] =>
  nodes.map(({ opened }) => hiddenTargetsOf(opened.tree));

async function holds(
  version: Version,
  nodes: readonly PreparedNode[],
  context: TaskContext,
): Promise<boolean> {
  const { reads, storedModules, hiddenTargets } = version;
  return (
    nodes.every(({ opened }, index) => reads[index]?.every((each) => stillValid(each, opened.tree))) &&
    (hiddenTargets === undefined || isDeepStrictEqual(hiddenTargets, hiddenTargetsFor(nodes))) &&
    (storedModules === undefined || storedModules === (await storedModulesIn(context)))
  );
}

const isRepeatable = ({ compilation: { clock, problems } }: CompiledNode): boolean =>
  !clock.matters && !problems.some(isOwnStop);

const pathsIn = ({ files, kinds, listings }: ReadSet): string[] => [
  ...files.keys(),
  ...kinds.keys(),
  ...listings.keys(),
];

/** Fails as `compileTarget` does. */
export async function lastingAnswer<Nodes extends readonly NodeCompile[], Question, Answer>(
  recipe: Recipe<Nodes, Question, Answer>,
  nodes: { readonly [Index in keyof Nodes]: PreparedNode },
  question: Question,
  context: TaskContext,
): Promise<Lasting<Answer>> {
  const targets = nodes.map(({ target }) => target);
  const store = storeFor(targets, context.results);
  const key = JSON.stringify([recipe.name, question, ...nodes.map(({ inputs, about }) => [inputs, about])]);
  const versions = store?.get<Version[]>(key) ?? [];
  for (const version of versions) {
    if (!(await holds(version, nodes, context))) continue;
    if (typeof version.answer === 'string') throw exportsNeeded(version.answer === 'queries');
    return { answer: deserialize(version.answer) as Answer, reads: version.reads };
  }

  const compiles: { compiled: CompiledNode; tree: RecordingTree; node: PreparedNode }[] = [];
  const readsOf = (): ReadSet[][] =>
    nodes.map((_, index) => {
      const own = compiles[index];
      return own ? [own.compiled.readSet, own.tree.readSet] : [];
    });

  async function keep(answer: Version['answer'], mustBeOpen?: unknown): Promise<void> {
    const compiled = compiles.map((each) => each.compiled);
    if (!store || !targets.every(isSaved) || !compiled.every(isRepeatable)) return;
    const mask = Mask.of(compiled.map(({ compilation }) => compilation));
    const reads = readsOf();
    const open = mask.isEmpty ? [] : [reads.flat().flatMap(pathsIn), mustBeOpen];
    if (!isDeepStrictEqual(mask.inValue(open), open)) return;
    const suggests = compiled.some(({ compilation }) => compilation.problems.some(unknownDefinitionOf));
    const exportsContent = compiled.some(({ compilation }) => exportsWithContent(compilation).length > 0);
    const version: Version = {
      reads,
      answer,
      ...(exportsContent && { hiddenTargets: hiddenTargetsFor(nodes) }),
      ...(suggests && { storedModules: await storedModulesIn(context) }),
    };
    store.set(key, [version, ...versions].slice(0, VERSIONS_KEPT));
  }

  for (const node of nodes) {
    const compiled = await compilePrepared(node, context);
    compiles.push({ compiled, tree: new RecordingTree(node.opened.tree), node });
    if (!lacksExports(compiled, node)) continue;
    await keep(asksPuppetDb(compiled) ? 'queries' : 'collects');
    throw exportsNeeded(asksPuppetDb(compiled));
  }
  const given = compiles.map(({ compiled, tree, node }) => ({
    ...node.about,
    analysis: compiled.analysis,
    tree,
  }));
  const made = recipe.answer(given as readonly NodeCompile[] as Nodes, question);
  const shown = recipe.unmasked ? made : context.masking.apply(made);
  const answer = recipe.packed?.(shown) ?? shown;
  if (store && !recipe.unmasked?.holdsSecrets?.(answer))
    await keep(serialize(answer), recipe.unmasked && answer);
  return { answer, reads: readsOf() };
}

/** The same for a question about one node, as most are. */
export async function askNode<Question, Answer>(
  recipe: NodeRecipe<Answer, Question>,
  target: Target,
  question: Question,
  context: TaskContext,
): Promise<Answer> {
  return (await lastingAnswer(recipe, [await prepareTarget(target, context)], question, context)).answer;
}

export type NodeRecipe<Answer, Question = null> = Recipe<readonly [NodeCompile], Question, Answer>;

/** The task that asks a node a question which has no parameters. */
export const nodeTask =
  <Answer>(recipe: NodeRecipe<Answer>) =>
  (target: Target, context: TaskContext): Promise<Answer> =>
    askNode(recipe, target, null, context);
