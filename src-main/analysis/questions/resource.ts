/** Why a resource is in the catalog, and where each of its values came from. */
import type { Related } from '../../../src-shared/diagnostic';
import type {
  AssignmentExplanation,
  Neighbour,
  ParameterHistory,
  ResourceExplanation,
} from '../../../src-shared/explanation';
import { listOf } from '../../../src-shared/wording';
import { METAPARAMETERS } from '../../compiler/builtins';
import { valueOf, type Assignment, type Compilation, type Resource } from '../../compiler/model';
import { rubyToS } from '../../values';
import type { Analysis } from '../analyse';
import { uniqueBy } from '../../../src-shared/collections';
import { chainTo, declaredAt, describeDeclaration, lineage, nameOf } from '../explain/chain';
import { describeAssignment, originsOf, sourcesOf } from '../explain/sources';
import { becauseOf, causeOf, placeOfLink } from '../explain/steps';
import { at, headOf, holdsSecret, quote, showValue } from '../explain/wording';
import { enclosing, linksOf, type OrderNode } from '../../agent';
import { maskOf } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';
import { spellingsOf } from '../secrets/texts';
import { asDeclared, findNode, noSuchResource, unquoted } from './find';
import { placeOfPiece } from './landed-file';
import { WrittenCatalog } from './written';

export function explainResource(
  analysis: Analysis,
  reference: string,
  showSensitive = false,
): ResourceExplanation {
  const { compilation } = analysis;
  const node = findNode(reference, analysis);
  const resource = node?.resource ?? compilation.findReference(asDeclared(reference, analysis));
  if (!resource) throw noSuchResource(unquoted(reference), analysis);
  const unrealized = resource.exported ? 'exported' : 'virtual';
  const histories = [...resource.parameters.values()].map((latest) =>
    historyOf(latest, compilation, showSensitive),
  );
  return {
    ref: node?.ref ?? resource.ref,
    ...declaredAt(resource),
    state: node?.generatedBy ? 'generated' : resource.virtual ? unrealized : 'managed',
    chain: [
      ...chainTo(resource),
      ...(node?.generatedBy ? [{ message: `the agent generates ${node.ref} from ${resource.ref}` }] : []),
    ],
    alsoDeclared: compilation.history.inclusions
      .filter((each) => each.resource === resource && each.declaration.span !== resource.declaration.span)
      .map(({ declaration }) => describeDeclaration(resource, declaration)),
    containers: node ? enclosing(node).map(({ ref }) => ref) : [],
    parameters: histories
      .filter(({ name }) => !node?.generatedBy || node.parameters.has(name))
      .sort((a, b) => Number(METAPARAMETERS.has(a.name)) - Number(METAPARAMETERS.has(b.name))),
    runsAfter: node ? neighbours(node, 'from', analysis) : [],
    runsBefore: node ? neighbours(node, 'to', analysis) : [],
    collectors: collectorsOf(resource, analysis),
    tags: [...resource.tags],
    ...(resource.type === 'Concat_file' && { fragments: fragmentsOf(resource, analysis) }),
  };
}

function fragmentsOf(file: Resource, analysis: Analysis): Related[] {
  return new WrittenCatalog(analysis).fragmentsOf(file).map((fragment) => {
    const order = rubyToS(valueOf(fragment, 'order') ?? '10');
    const exporter = lineage(fragment).find(({ declaration }) => declaration.exporter)?.declaration.exporter;
    const from = exporter ? `, exported by ${exporter.node}` : '';
    return { ...placeOfPiece(fragment), message: `${fragment.ref} with the order ${order}${from}` };
  });
}

function historyOf(latest: Assignment, compilation: Compilation, showSensitive: boolean): ParameterHistory {
  const secrets = showSensitive ? [] : secretsOf(compilation).inHistory(latest).flatMap(spellingsOf);
  const hide = (text: string): string =>
    secrets.length > 0 ? maskOf(compilation).hide(text, secrets) : text;
  // What a secret replaced may be the same secret, not yet wrapped.
  const isSecret = holdsSecret(latest.value) && !showSensitive;
  const assignments: AssignmentExplanation[] = [];
  let replaced = false;
  for (let each: Assignment | undefined = latest; each; each = each.previous) {
    for (const { arrow, targets } of each.arrows?.toReversed() ?? []) {
      const message = `added by an arrow in ${nameOf(arrow.container)}`;
      assignments.push({
        ...at(arrow.syntax.operatorSpan),
        message,
        value: targets.join(', '),
        replaced,
        sources: [],
      });
    }
    if (each.cause !== 'arrow') {
      const value = hide(
        showValue(isSecret && !holdsSecret(each.own) ? latest.value : each.own, showSensitive),
      );
      const described = describeAssignment(each);
      const sources = sourcesOf(each.cause === 'data' ? [each] : each.inputs).filter(
        ({ file, line }) => !file || file !== described.file || line !== described.line,
      );
      assignments.push({ ...described, value, replaced, sources });
    }
    replaced ||= !each.appends;
  }
  const hieraKey = originsOf(latest.inputs).find((origin) => origin.origin === 'data')?.key;
  return {
    name: latest.name,
    value: hide(showValue(latest.value, showSensitive)),
    ...(typeof latest.value === 'string' && latest.value.includes('\n') && { text: hide(latest.value) }),
    ...(hieraKey && { hieraKey }),
    assignments,
  };
}

function neighbours(node: OrderNode, side: 'from' | 'to', analysis: Analysis): Neighbour[] {
  const all = [node, ...enclosing(node)].flatMap((holder) =>
    linksOf(side === 'from' ? holder.start.incoming : holder.end.outgoing).map((link): Neighbour => ({
      ref: link[side].ref,
      refresh: link.refresh,
      cause: causeOf(link),
      ...placeOfLink(link),
      message: `because ${becauseOf(link, analysis)}`,
      ...(holder !== node && { through: holder.ref }),
    })),
  );
  return uniqueBy(all, ({ ref, message }) => ref + message);
}

function collectorsOf(resource: Resource, { compilation }: Analysis): Related[] {
  const matching = compilation.history.collections.filter(({ matched }) => matched.has(resource));
  const described = matching.map((collection) => {
    const span = collection.syntax ? headOf(collection.syntax) : collection.span;
    const changed = resource.overrides
      .filter((override) => override.collection === collection)
      .flatMap(({ assignments }) => assignments.map(({ name }) => name));
    const deeds = [
      resource.realizedBy === collection ? 'realizes it' : 'matches it',
      ...(changed.length > 0 ? [`sets ${listOf(changed)}`] : []),
    ];
    return {
      ...at(span),
      message: `${quote(span)} in ${nameOf(collection.container)} ${deeds.join(' and ')}`,
    };
  });
  return uniqueBy(described, ({ line, message }) => `${line} ${message}`);
}
