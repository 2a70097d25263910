import type { Ref } from '../../../../src-shared/diagnostic';
import { isInCatalog, type Resource } from '../../../compiler/model';
import { Edits } from '../edits';
import { OriginWalk } from '../origin-walk';
import { SIDE_NAMES, type Code, type Sides } from '../side';

/** Those of the references on both lists that have another place among them. */
function displaced(before: Ref[], after: Ref[]): Set<Ref> {
  const [had, has] = [new Set(before), new Set(after)];
  const kept = after.filter((ref) => had.has(ref));
  return new Set(before.filter((ref) => has.has(ref)).filter((ref, index) => ref !== kept[index]));
}

const declared = ({ analysis }: Code): Ref[] =>
  analysis.graph.declared.filter(({ isContainer }) => !isContainer).map(({ ref }) => ref);

const applied = ({ analysis }: Code): Ref[] =>
  analysis.graph.runOrder().flatMap(({ node }) => (node.isContainer ? [] : node.ref));

/**
 * The edited files that make an agent apply unrelated resources in another order: those behind the
 * declarations that moved, or else all of the `candidates`.
 */
export function filesThatReorder(code: Sides<Code>, candidates: string[]): string[] {
  if (candidates.length === 0) return [];
  const moved = displaced(declared(code.from), declared(code.to));
  if (moved.size === 0 || displaced(applied(code.from), applied(code.to)).size === 0) return [];

  const edits = new Edits(code);
  const files = SIDE_NAMES.flatMap((side) => {
    const walk = new OriginWalk(side, edits);
    const { resources } = code[side].analysis.compilation;
    const chains = new Set<Resource>(resources.filter((each) => isInCatalog(each) && moved.has(each.ref)));
    for (const { declaration } of chains) if (declaration.container) chains.add(declaration.container);
    return [...chains]
      .flatMap(({ declaration: { span, inputs, guard } }) => [
        ...walk.inSpan(span),
        ...walk.behind([...inputs, guard]),
      ])
      .map(({ hunk }) => hunk.file);
  });
  return files.length > 0 ? [...new Set(files)] : candidates;
}
