/** The Hiera keys whose answers the user's own code wraps in Sensitive. A node that does not run that code may read them too. */
import { ModulePath, parseFile } from '../../compiler/loading';
import type { CompileSettings } from '../../compiler/settings';
import type { Expression, Program } from '../../language/ast';
import { PUPPET_7_GRAMMAR, walk } from '../../language';
import { childOf, filesBelow, type SourceTree } from '../../source';
import { Ownership } from '../ownership';
import { wrappedBy } from './hiding-code';

function keyAskedBy(node: Expression | undefined): string[] {
  if (node?.kind !== 'call' || node.callee.kind !== 'word') return [];
  const [key] = node.args;
  return ['lookup', 'hiera'].includes(node.callee.value) && key?.kind === 'string' ? [key.value] : [];
}

/** Only answers that are wrapped whole, at once or by way of one variable. */
function keysWrappedIn(program: Program): string[] {
  const wrapped: Expression[] = [];
  const keysByVariable: [string, string[]][] = [];
  walk(program, (node) => {
    const value = wrappedBy(node);
    if (value) wrapped.push(value);
    if (node.kind === 'assignment' && node.target.kind === 'variable')
      keysByVariable.push([node.target.name, keyAskedBy(node.value)]);
  });
  for (const definition of program.definitions) {
    if (definition.kind !== 'class') continue;
    for (const { name, defaultValue } of definition.parameters)
      keysByVariable.push([name.text, [`${definition.name}::${name.text}`, ...keyAskedBy(defaultValue)]]);
  }
  return wrapped.flatMap((value) => {
    if (value.kind !== 'variable') return keyAskedBy(value);
    const name = value.name.replace(/^::/, '');
    return name.includes('::') ? name : keysByVariable.flatMap(([each, keys]) => (each === name ? keys : []));
  });
}

export function keysWrappedBy(tree: SourceTree, file: string): string[] {
  // Only a manifest that has the word is worth parsing.
  if (!file.endsWith('.pp') || !tree.readText(file)?.includes('Sensitive')) return [];
  const parsed = parseFile(tree, file, 'manifest', PUPPET_7_GRAMMAR);
  return parsed ? keysWrappedIn(parsed.program) : [];
}

function ownManifests(tree: SourceTree, settings: CompileSettings): string[] {
  const modules = new ModulePath(tree, settings.modulePath, 'modern', settings.rootModule);
  const ownership = new Ownership({ tree, settings, modules });
  const own = modules.all().filter((module) => ownership.isOwnModule(module));
  const main = settings.manifest ? [settings.manifest] : [];
  return [...main, ...own.map(({ path }) => childOf(path, 'manifests'))].flatMap((path) =>
    tree.kind(path) === 'file' ? path : filesBelow(tree, path),
  );
}

const answersByTree = (): WeakMap<SourceTree, Map<string, string[]>> => new WeakMap();

export function wrappedKeysOf(tree: SourceTree, settings: CompileSettings): string[] {
  if (settings.puppet === '3') return [];
  const byTree = tree.caches.of(answersByTree);
  const answers = byTree.get(tree) ?? new Map<string, string[]>();
  byTree.set(tree, answers);
  const question = JSON.stringify([
    settings.manifest,
    settings.modulePath,
    settings.rootModule,
    settings.ownModules,
  ]);
  const keys =
    answers.get(question) ?? ownManifests(tree, settings).flatMap((file) => keysWrappedBy(tree, file));
  answers.set(question, keys);
  return keys;
}
