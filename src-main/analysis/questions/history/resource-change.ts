/** How one resource differs between two compiles of a node. */
import { refOf } from '../../../../src-shared/catalog';
import { isError, whyNotEvaluated } from '../../../../src-shared/diagnostic';
import type { ParameterChange, TracedChange } from '../../../../src-shared/diff/change';
import { IGNORE_NOTHING } from '../../../../src-shared/diff/options';
import { REDACTED } from '../../../../src-shared/json';
import { isInCatalog, type Resource } from '../../../compiler/model';
import type { Analysis } from '../../analyse';
import { compareNode } from '../../diff/compare-node';
import { ABSENT_NODE, type Side, type Sides } from '../../diff/side';
import { lineage } from '../../explain/chain';
import { secretsOf } from '../../secrets/secrets';
import { findNode } from '../find';
import { WrittenCatalog } from '../written';

/** The resource first, then what a class or define holds itself, and the fragments of a file. */
export function resourcesMeantBy(reference: string, analysis: Analysis): Resource[] {
  const resource = findNode(reference, analysis)?.resource;
  if (!resource) return [];
  const isHeld = (each: Resource): boolean => {
    const way = lineage(each);
    const depth = way.indexOf(resource);
    return depth > 0 && way.slice(0, depth).every(({ type }) => type !== 'Class');
  };
  const held = resource.definition
    ? analysis.compilation.resources.filter((each) => isInCatalog(each) && isHeld(each))
    : [];
  const catalog = new WrittenCatalog(analysis);
  return [...new Set([resource, ...held].flatMap((each) => [each, ...catalog.fragmentsOf(each)]))];
}

/** One side of the comparison, with nothing but the resource in it. */
export interface Excerpt {
  side: Side;
  resources: Resource[];
  /** Why it cannot be told whether the node has the resource. */
  unknown?: string;
  isPartial: boolean;
}

export const ABSENT: Excerpt = { side: ABSENT_NODE, resources: [], isPartial: false };

function whyUnknown({ compiles, compilation, diagnostics }: Analysis): string | undefined {
  if (compiles && !compilation.skippedCode) return undefined;
  const cause = whyNotEvaluated(diagnostics) ?? diagnostics.find(isError) ?? compilation.unknowns[0];
  return cause?.message.split('\n')[0] ?? 'Some code did not run.';
}

export function excerptOf(side: Side, reference: string): Excerpt {
  if (!side.code) return ABSENT;
  const { analysis } = side.code;
  const resources = resourcesMeantBy(reference, analysis);
  const refs = new Set(resources.map(({ ref }) => ref));
  // Those that the agent adds, or that another resource asks for, are no change to this one.
  const links = analysis.graph.links.filter(
    ({ reason }) => reason.kind === 'mention' && refs.has(reason.holder.ref),
  );
  const ends = new Set(links.map(({ from, to }) => `${from.ref}\0${to.ref}`));
  const written = new WrittenCatalog(analysis).resources.filter((each) => refs.has(refOf(each)));
  return {
    side: {
      ...side,
      catalog: { resources: written, edges: [] },
      relationships: side.relationships.filter(
        ({ from, to, cause }) => cause !== 'automatic' && ends.has(`${from}\0${to}`),
      ),
      exports: [],
      diagnostics: [],
    },
    resources,
    unknown: resources.length === 0 ? whyUnknown(analysis) : undefined,
    isPartial: !analysis.compiles || (side.incomplete && analysis.compilation.skippedCode),
  };
}

/** The names of its parameters that hold a secret. */
export function secretParametersOf({ side, resources }: Excerpt): string[] {
  const secrets = side.code && secretsOf(side.code.analysis.compilation);
  return resources.flatMap((resource) => [
    ...[...resource.parameters.keys()].filter((name) => secrets?.inParameter(resource, name).length),
    ...(secrets?.hidingDiffs.has(resource) ? ['content', 'source'] : []),
  ]);
}

function withheld(change: TracedChange, names: readonly string[]): TracedChange {
  if (change.type === 'assembled' && (names.includes('content') || names.includes('source')))
    return { ...change, from: change.from && REDACTED, to: change.to && REDACTED, secret: true };
  if (change.type !== 'resource') return change;
  const hide = ({ name, from, to }: ParameterChange): ParameterChange => ({
    name,
    from: from === undefined ? undefined : REDACTED,
    to: to === undefined ? undefined : REDACTED,
    secret: true,
  });
  return {
    ...change,
    parameters: change.parameters.map((each) => (names.includes(each.name) ? hide(each) : each)),
  };
}

/**
 * `secretLater` are the parameters that hold a secret at some newer commit. A password was often in the open before
 * someone wrapped it, so they are withheld wherever a side does not know them for secret itself.
 */
export function changesBetween(
  node: string,
  excerpts: Sides<Excerpt>,
  { showSensitive, secretLater }: { showSensitive: boolean; secretLater: readonly string[] },
): TracedChange[] {
  const { from, to } = excerpts;
  const { findings } = compareNode(
    node,
    { from: from.side, to: to.side },
    { ignoring: IGNORE_NOTHING, showSensitive },
  );
  const isOnBothSides = from.resources.length > 0 && to.resources.length > 0;
  const isAssembled = findings.some(({ type }) => type === 'assembled');
  const changes = findings.filter((change) => {
    if (change.type === 'edge') return isOnBothSides;
    if (change.type !== 'resource') return change.type === 'assembled';
    return !(isAssembled && /^Concat(_f|::F)ragment\[/.test(change.resource));
  });
  const knownOn = [from, to].filter(({ resources }) => resources.length > 0).map(secretParametersOf);
  const open = [...secretLater, ...secretParametersOf(to)].filter((name) =>
    knownOn.some((known) => !known.includes(name)),
  );
  return showSensitive ? changes : changes.map((change) => withheld(change, open));
}
