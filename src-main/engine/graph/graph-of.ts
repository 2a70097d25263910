import { PATTERN_TITLE } from '../../../src-shared/catalog';
import { buildGraph, type Graph, type Inclusion } from '../../../src-shared/graph/graph';
import { isIncomplete, relationshipsOf, type Analysis } from '../../analysis';
import { nodePatternOf, toCatalog } from '../../compiler';
import { isInCatalog, type Resource } from '../../compiler/model';
import { placeOf } from '../../language';

export function graphOf(analysis: Analysis): Graph {
  const { compilation, diagnostics } = analysis;
  const resources = compilation.resources.filter(isInCatalog);
  const catalog = toCatalog(compilation, analysis.graph.declared);
  const graph = buildGraph({
    node: compilation.node.name,
    catalog,
    relationships: relationshipsOf(analysis),
    diagnostics,
    inclusions: resources.flatMap(inclusionOf),
    generated: analysis.graph.nodes.flatMap(({ ref, generatedBy }) =>
      generatedBy ? [{ ref, by: generatedBy.ref }] : [],
    ),
    partial: !analysis.compiles,
    incomplete: isIncomplete(analysis),
  });
  // The catalog has no place for an included class, and for any class its definition is the more useful one.
  const definitions = new Map(
    resources.map(({ ref, definition }) => [
      ref,
      definition?.kind === 'define' ? undefined : definition?.syntax,
    ]),
  );
  for (const resource of graph.resources) {
    const syntax = definitions.get(resource.ref);
    const { file, line } = syntax ? placeOf(syntax) : resource;
    Object.assign(resource, { file, line });
    if (resource.ref.startsWith(`Node[${PATTERN_TITLE}`)) resource.pattern = nodePatternOf(compilation);
  }
  return graph;
}

/** A class that a define brings in counts as included by the class that declared the define. */
function inclusionOf({ ref, definition, declaration }: Resource): Inclusion[] {
  let includer = declaration.container;
  while (includer?.definition?.kind === 'define') includer = includer.declaration.container;
  if (!definition || definition.kind === 'define' || !includer?.definition || ref === 'Class[Settings]')
    return [];
  return [{ from: includer.ref, to: ref, ...(declaration.span && placeOf(declaration.span)) }];
}
