/** The exporter of a fragment never sees the `concat` that takes it in, so the code is asked whether that may hide its diff. */
import { parseFile } from '../../compiler/loading';
import { type Compilation, type Resource, valueOf } from '../../compiler/model';
import type { AttributeOperation, Expression } from '../../language/ast';
import { PUPPET_7_GRAMMAR, walk, type SyntaxNode } from '../../language';
import { filesBelow, type SourceTree } from '../../source';
import { hidesDiff } from './in-source';

/** Stands for a target that only evaluation would give. */
const ANY = Symbol('any target');
type Target = string | typeof ANY;

const DECLARING = ['create_resources', 'ensure_resource', 'ensure_resources'];

export const isFragment = ({ type }: Resource): boolean =>
  ['Concat::Fragment', 'Concat_fragment'].includes(type);

function typeNamedBy(node: Expression | undefined): string {
  if (node?.kind === 'access') return typeNamedBy(node.target);
  const name =
    node?.kind === 'type-name'
      ? node.name
      : node?.kind === 'word' || node?.kind === 'string'
        ? node.value
        : '';
  return name.toLowerCase().replace(/^::/, '');
}

/** The define `concat` hands its own `show_diff` on to a `concat_file`, which says nothing new. */
function mayHide(type: Expression, attributes: readonly AttributeOperation[]): boolean {
  const name = typeNamedBy(type);
  if (name !== 'concat' && name !== 'concat_file') return false;
  return attributes.some((each) => {
    if (each.kind === 'attribute-splat') return name === 'concat';
    if (each.name.text !== 'show_diff') return false;
    return 'value' in each.value ? hidesDiff(each.value.value) : name === 'concat';
  });
}

function targetsHiddenBy(node: SyntaxNode): Target[] {
  switch (node.kind) {
    case 'resource':
      return node.bodies
        .filter(({ attributes }) => mayHide(node.type, attributes))
        .flatMap(({ title, attributes }) => [
          title,
          ...attributes.flatMap((each) =>
            each.kind === 'attribute' && ['path', 'tag'].includes(each.name.text) ? each.value : [],
          ),
        ])
        .map((name) => (name.kind === 'string' ? name.value : ANY));
    case 'resource-defaults':
    case 'collector':
      return mayHide(node.type, node.attributes) ? [ANY] : [];
    case 'resource-override':
      return mayHide(node.target, node.attributes) ? [ANY] : [];
    case 'call':
      return DECLARING.includes(typeNamedBy(node.callee)) && typeNamedBy(node.args[0]) === 'concat'
        ? [ANY]
        : [];
    default:
      return [];
  }
}

function hiddenTargetsOf(tree: SourceTree): Set<unknown> {
  const targets = new Set<Target>();
  for (const file of filesBelow(tree, '')) {
    // Only a manifest that has the word is worth parsing.
    if (!file.endsWith('.pp') || !/concat/i.test(tree.readText(file) ?? '')) continue;
    const parsed = parseFile(tree, file, 'manifest', PUPPET_7_GRAMMAR);
    if (parsed) walk(parsed.program, (node) => targetsHiddenBy(node).forEach((each) => targets.add(each)));
  }
  return targets;
}

const targetsByTree = (): WeakMap<SourceTree, Set<unknown>> => new WeakMap();

export function fragmentsHiddenElsewhere({ resources, tree }: Compilation): Resource[] {
  const exported = resources.filter((resource) => resource.exported && isFragment(resource));
  if (exported.length === 0) return [];
  const known = tree.caches.of(targetsByTree);
  const targets = known.get(tree) ?? hiddenTargetsOf(tree);
  known.set(tree, targets);
  return exported.filter(
    (fragment) => targets.has(ANY) || ['target', 'tag'].some((name) => targets.has(valueOf(fragment, name))),
  );
}
