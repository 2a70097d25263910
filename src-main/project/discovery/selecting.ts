/** Whether a value of a fact chooses code or data, rather than being data itself. */
import type { Layout } from '../../../src-shared/discovery';
import { filesFor, hieraLevels, variablesIn } from '../../analysis';
import { literalsIn } from '../../analysis/lacks';
import type { SyntaxNode } from '../../language';
import { childOf, filesBelowWithoutLinks, type SourceTree } from '../../source';
import { mainManifests, moduleFolders } from './code-sample';
import { calledName, dottedRead, programIn, syntaxIn } from './parsed';

/** Functions whose first argument names a class, a template or a Hiera key. */
const NAMING = /^(include|contain|require|template|epp|lookup|hiera\w*)$/;

const isFact = (dotted: string | undefined, name: string): boolean =>
  dotted === name || dotted === `facts.${name}`;

export const selectsData = (tree: SourceTree, layout: Layout, name: string, value: string): boolean =>
  hieraLevels(tree, layout).some(({ folder, paths }) =>
    paths
      .filter((path) => variablesIn(path).some((dotted) => isFact(dotted, name)))
      .flatMap((path) => filesFor(tree, folder, path))
      .some(({ variables }) => [...variables.values()].includes(value)),
  );

function selectsAt(node: SyntaxNode, name: string, value: string): boolean {
  const reads = (each: SyntaxNode): boolean => isFact(dottedRead(each), name);
  const names = (each: SyntaxNode): boolean =>
    literalsIn(each).some((literal) => String(literal).toLowerCase() === value.toLowerCase());
  switch (node.kind) {
    case 'case':
      return reads(node.subject) && node.options.some(({ patterns }) => patterns.some(names));
    case 'selector':
      return reads(node.subject) && node.options.some(({ pattern }) => names(pattern));
    case 'binary':
      return [node.left, node.right].some(reads) && [node.left, node.right].some(names);
    case 'access':
      return node.keys.some(reads);
    case 'call':
      return NAMING.test(calledName(node) ?? '') && node.args.slice(0, 1).flatMap(syntaxIn).some(reads);
    default:
      return false;
  }
}

/** A manifest tests the fact for that value, or makes a name or a key of it. */
export function selectsCode(tree: SourceTree, layout: Layout, name: string, value: string): boolean {
  const inModules = moduleFolders(tree, layout).flatMap((module) =>
    filesBelowWithoutLinks(tree, childOf(module, 'manifests')),
  );
  return [...mainManifests(tree, layout), ...inModules].some((path) => {
    const program = path.endsWith('.pp') && tree.readText(path)?.includes(name) && programIn(tree, path);
    return !!program && syntaxIn(program).some((node) => selectsAt(node, name, value));
  });
}
