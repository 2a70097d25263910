/** An exporter never sees the collector or the `concat` that takes its content in, so the code is asked whether that may hide it. */
import { parseFile } from '../../compiler/loading';
import { type Compilation, type Resource, valueOf } from '../../compiler/model';
import type { AttributeOperation, Expression } from '../../language/ast';
import { PUPPET_7_GRAMMAR, walk, type SyntaxNode } from '../../language';
import { byContent, filesBelow, type SourceTree } from '../../source';
import { nameGivenBy } from './hiding-code';
import { CONTENTS, hidesDiff, hidesValue } from './in-source';

/** A concat's title, path or tag, or one of the two below. */
type Target = string;
/** Stands for a target that only evaluation would give. */
const ANY = '@@';
/** Stands for every export of a type. */
const allOf = (type: string): Target => `@@${type.toLowerCase()}`;

const DECLARING = ['create_resources', 'ensure_resource', 'ensure_resources'];

export const isFragment = ({ type }: Resource): boolean =>
  ['Concat::Fragment', 'Concat_fragment'].includes(type);

/** The define `concat` hands its own `show_diff` on to a `concat_file`, which says nothing new. */
function mayHide(type: Expression, attributes: readonly AttributeOperation[]): boolean {
  const name = nameGivenBy(type);
  if (name !== 'concat' && name !== 'concat_file') return false;
  return attributes.some((each) => {
    if (each.kind === 'attribute-splat') return name === 'concat';
    if (each.name.text !== 'show_diff') return false;
    return 'value' in each.value ? hidesDiff(each.value.value) : name === 'concat';
  });
}

const hidesOutright = (each: AttributeOperation): boolean =>
  each.kind === 'attribute' && 'value' in each.value && hidesValue(each.name.text, each.value.value);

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
      if (mayHide(node.type, node.attributes)) return [ANY];
      return node.kind === 'collector' && node.attributes.some(hidesOutright)
        ? [allOf(nameGivenBy(node.type))]
        : [];
    case 'resource-override':
      return mayHide(node.target, node.attributes) ? [ANY] : [];
    case 'call':
      return DECLARING.includes(nameGivenBy(node.callee)) && nameGivenBy(node.args[0]) === 'concat'
        ? [ANY]
        : [];
    default:
      return [];
  }
}

const targetsIn = byContent((text, tree, file): Target[] => {
  // Only a manifest that has one of the words is worth parsing.
  if (!/concat|show_diff|secret/i.test(text)) return [];
  const targets: Target[] = [];
  const parsed = parseFile(tree, file, 'manifest', PUPPET_7_GRAMMAR);
  if (parsed) walk(parsed.program, (node) => targetsHiddenBy(node).forEach((each) => targets.push(each)));
  return targets;
});

function scan(tree: SourceTree): Target[] {
  const manifests = filesBelow(tree, '').filter((file) => file.endsWith('.pp'));
  return [...new Set(manifests.flatMap((file) => targetsIn(tree, file)))];
}

const targetsByTree = (): WeakMap<SourceTree, Target[]> => new WeakMap();

/** This looks at files outside any read set. Whoever keeps a masked answer must keep this with it. */
export function hiddenTargetsOf(tree: SourceTree): readonly string[] {
  const known = tree.caches.of(targetsByTree);
  const targets = known.get(tree) ?? scan(tree);
  known.set(tree, targets);
  return targets;
}

export const exportsWithContent = ({ resources }: Compilation): Resource[] =>
  resources.filter(
    (resource) => resource.exported && [...CONTENTS, 'source'].some((name) => resource.parameters.has(name)),
  );

export function exportsHiddenElsewhere(compilation: Compilation): Resource[] {
  const exported = exportsWithContent(compilation);
  const targets = new Set<unknown>(exported.length > 0 ? hiddenTargetsOf(compilation.tree) : []);
  const hasHiddenTarget = (fragment: Resource): boolean =>
    targets.has(ANY) || ['target', 'tag'].some((name) => targets.has(valueOf(fragment, name)));
  return exported.filter(
    (each) => targets.has(allOf(each.type)) || (isFragment(each) && hasHiddenTarget(each)),
  );
}
