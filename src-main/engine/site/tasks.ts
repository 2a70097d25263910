/** Works out from a node's stored catalog what its classifier must have said. */
import type { CatalogResource } from '../../../src-shared/catalog';
import type { JsonObject } from '../../../src-shared/settings';
import { readSavedCatalog, sameValue } from '../../analysis/diff';
import { secretsOf } from '../../analysis/secrets';
import { storedParameters } from '../../compiler';
import type { Compilation, Origin } from '../../compiler/model';
import { compileTarget } from '../compile/compile-target';
import { discoveryWithCode } from '../compile/discovery-of';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { siteOf } from './site-of';

type Classes = Record<string, JsonObject>;

const BUILT_IN = ['main', 'settings'];

const nameOf = ({ title }: { title: string }): string => title.toLowerCase();

const classesAmong = <Each extends { type: string; title: string }>(resources: readonly Each[]): Each[] =>
  resources.filter((each) => each.type === 'Class' && !BUILT_IN.includes(nameOf(each)));

export async function unclassifiedNodes(
  snapshot: Snapshot,
  context: TaskContext,
): Promise<{ nodes: string[]; namesClassifier: boolean }> {
  const { classifications, layout, settings } = await discoveryWithCode(snapshot, context);
  const saved = new Set(classifications.nodes().map(({ name }) => name));
  const nodes = (siteOf(snapshot, context)?.nodes ?? [])
    .filter(
      ({ name, parts }) => parts.includes('catalog') && !saved.has(name) && !settings.nodes?.[name]?.classes,
    )
    .map(({ name }) => name);
  return { nodes, namesClassifier: layout.classifier !== undefined };
}

async function compiledWith(classes: Classes, target: Target, context: TaskContext): Promise<Compilation> {
  const { settings, node } = target;
  const nodes = { [node]: { ...settings.nodes?.[node], classes } };
  return (await compileTarget({ ...target, settings: { ...settings, nodes } }, context)).compilation;
}

export async function getsNoClass(target: Target, context: TaskContext): Promise<boolean> {
  const { resources, skippedCode, unknowns } = (await compileTarget(target, context)).compilation;
  return !skippedCode && unknowns.length === 0 && classesAmong(resources).length === 0;
}

/**
 * A class has the tags of the classes that led to it, so one from the classifier has no other's. But `a::b` has
 * the tag `a` by its name alone: such a class counts only if those that are certain do not declare it.
 */
export async function recoveredClasses(target: Target, context: TaskContext): Promise<Classes> {
  const text = siteOf(target, context)?.text(target.node, 'catalog') ?? '';
  const stored = classesAmong(readSavedCatalog(target.node, text).side.catalog?.resources ?? []);
  const names = new Set(stored.map(nameOf));
  const othersIn = (each: CatalogResource): string[] =>
    each.tags.filter((tag) => names.has(tag) && tag !== nameOf(each));
  const isCertain = (each: CatalogResource): boolean => othersIn(each).length === 0;
  const isPossible = (each: CatalogResource): boolean =>
    othersIn(each).every((tag) => nameOf(each).split('::').includes(tag));

  let classes: Classes = {};
  let compilation = await compiledWith(classes, target, context);
  for (const isGiven of [isCertain, isPossible]) {
    const given = stored.filter((each) => isGiven(each) && !compilation.find('Class', each.title));
    if (given.length === 0) continue;
    const adding = (parametersOf: (each: CatalogResource) => JsonObject): Classes => ({
      ...classes,
      ...Object.fromEntries(given.map((each) => [nameOf(each), parametersOf(each)])),
    });
    const plain = await compiledWith(
      adding(() => ({})),
      target,
      context,
    );
    classes = adding((each) => unexplainedParameters(each, plain));
    compilation = await compiledWith(classes, target, context);
  }
  return classes;
}

/** What Hiera or a default gives is left to them, so that an edit there still shows. A secret is never copied. */
function unexplainedParameters(
  { title, parameters = {} }: CatalogResource,
  compilation: Compilation,
): JsonObject {
  const resource = compilation.find('Class', title);
  if (!resource) return {};
  const compiled = storedParameters(resource, compilation.dialect);
  const unexplained = Object.entries(parameters).filter(([name, value]) => {
    const assignment = resource.parameters.get(name);
    const isHidden =
      assignment && (secretsOf(compilation).at(assignment).length > 0 || restsOnUnknown(assignment));
    return !isHidden && !sameValue(value, compiled[name]);
  });
  return Object.fromEntries(unexplained);
}

function restsOnUnknown(start: Origin): boolean {
  const reached = new Set([start]);
  for (const origin of reached) {
    if (origin.origin === 'unknown') return true;
    for (const input of 'inputs' in origin ? origin.inputs : []) reached.add(input);
  }
  return false;
}
