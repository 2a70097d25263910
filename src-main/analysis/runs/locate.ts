/** From the names in a run to the catalog and the tree. */
import { splitRef } from '../../../src-shared/catalog';
import type { Place, Ref } from '../../../src-shared/diagnostic';
import type { RunResource } from '../../../src-shared/runs/explanation';
import type { ServerPlace } from '../../../src-shared/runs/record';
import type { OrderNode } from '../../agent';
import { childOf } from '../../source';
import type { Analysis } from '../analyse';
import { declaredAt } from '../explain/chain';
import { managerOf } from '../questions/paths';

/** The resource itself, or the one for which the agent made it up, as it does for each file in a purged folder. */
export function nodeBehind(ref: Ref, analysis: Analysis): OrderNode | undefined {
  const { graph } = analysis;
  const { type, title } = splitRef(ref);
  const own = graph.findReference(ref);
  if (own) return own;
  if (type !== 'File') return graph.find('Resources', type.toLowerCase());
  const tidiers = title
    .split('/')
    .map((_, index, names) => graph.find('Tidy', names.slice(0, index + 1).join('/')));
  return managerOf(title, analysis)?.node ?? tidiers.findLast(Boolean);
}

export function located(ref: Ref, analysis: Analysis): RunResource {
  const node = nodeBehind(ref, analysis);
  return { ref, ...(node && declaredAt(node.resource)) };
}

/** Undefined where the tree has no such file. */
export function placeInTree({ file, line }: ServerPlace, { compilation }: Analysis): Place | undefined {
  const { tree, environment } = compilation;
  const names = file.split(/[\\/]/).filter((name) => name && name !== '..');
  const endings = names.map((_, index) => names.slice(index).join('/'));
  const inModules = names.flatMap((name, index) => {
    const module = environment.modules.find(name);
    return module ? childOf(module.path, endings[index + 1] ?? '') : [];
  });
  // The `manifests/init.pp` of a module that is not here is not the codebase's own.
  const isOfModule = names.some((name) => name.endsWith('modules'));
  const path = [
    ...(isOfModule ? inModules : []),
    ...endings.slice(0, isOfModule ? -2 : undefined),
    ...inModules,
  ].find((each) => tree.kind(each) === 'file');
  return path === undefined ? undefined : { file: path, line };
}
