import type { Renamed } from '../../../src-shared/api/edits';
import { uniqueBy } from '../../../src-shared/collections';
import type { Ref } from '../../../src-shared/diagnostic';
import type {
  Causes,
  EdgeChange,
  Change,
  TracedChange,
  NodeDiff,
  ResourceChange,
  Section,
} from '../../../src-shared/diff/change';
import type { Ignoring } from '../../../src-shared/diff/options';
import { asStoredIfEitherIs } from './as-stored';
import { assembledFiles, type AssembledFile } from './assembled-files';
import { FirstRun, isContainer } from './consequences';
import { placeOfHunk } from './edits';
import { isExport } from './exports';
import { Fingerprints } from './fingerprint';
import { Ignorer } from './ignorer';
import { Marks } from './marks';
import type { Hit } from './origin-walk';
import { Pairing } from './pairing';
import { problemChanges, runsOnBothSides, statusOf } from './problems';
import { apartFromName } from './renamed';
import { resourceChanges } from './resources';
import { ChangeMask } from './secrets';
import { withExports, type Sides } from './side';
import { Edges, movesOf } from './structure';
import { Tracer } from './tracer';

export interface CompareOptions {
  ignoring: Ignoring;
  showSensitive: boolean;
  /** See `Fingerprints` and `Marks`. */
  salt?: string;
  /** Its new name alone is no difference. */
  renamed?: Renamed | undefined;
}

/** What differs between two catalogs, before anything is ignored or masked. */
interface CatalogChanges {
  pairing: Pairing;
  edges: Edges;
  resources: ResourceChange[];
  assembled: Map<Ref, AssembledFile>;
}

export function compareNode(node: string, given: Sides, options: CompareOptions): NodeDiff {
  const sides = withExports(asStoredIfEitherIs(given));
  const { from, to } = sides;
  const ignorer = new Ignorer(options.ignoring);
  const problems = problemChanges(sides);
  let changes: CatalogChanges | undefined;
  let differences: Change[] = [];
  if (from.catalog && to.catalog && given.from !== given.to) {
    const catalogs = { from: from.catalog, to: to.catalog };
    const pairing = new Pairing(catalogs, options.renamed);
    const assembled = assembledFiles(sides, pairing);
    changes = {
      pairing,
      edges: new Edges(sides, pairing),
      resources: resourceChanges(sides, pairing).flatMap((change) =>
        apartFromName(change, pairing.pairs.get(change.resource)?.from, options.renamed),
      ),
      assembled: new Map(assembled.map((file) => [file.change.resource, file])),
    };
    const all = [
      ...changes.resources,
      ...assembled.map(({ change }) => change),
      ...changes.edges.changes(),
      ...movesOf(catalogs, pairing),
    ];
    differences = all.flatMap((change) => ignorer.keep(change, pairing));
  }
  const status = statusOf(sides, differences.length > 0);
  const facts = [
    ...problems.filter(({ kind }) => kind !== 'remaining' || status !== 'unchanged'),
    ...differences,
    ...(changes && differences.length > 0 && runsOnBothSides(sides)
      ? consequencesOf(differences, sides, changes.pairing)
      : []),
  ];
  const marks = options.salt === undefined ? undefined : new Marks(node, to, facts, options.salt);
  return {
    node,
    status,
    incomplete: from.incomplete || to.incomplete,
    findings: facts.length > 0 ? new Presenter(sides, changes, options).present(facts, marks) : [],
    ignored: ignorer.count,
    recompiled: !from.code || from.code.analysis !== to.code?.analysis,
  };
}

function consequencesOf(differences: Change[], sides: Sides, pairing: Pairing): Change[] {
  const { to } = sides;
  const run = new FirstRun(sides, pairing);
  const resources = differences
    .filter((fact) => fact.type === 'resource')
    .filter(({ resource }) => !isExport(resource));
  const assembled = differences.filter((fact) => fact.type === 'assembled');
  const refreshed = to.code ? run.refreshes(to.code.analysis, [...resources, ...assembled]) : [];
  return [...refreshed, ...(to.catalog?.resources.length ? run.leftovers(resources) : [])];
}

/** Gives each fact its causes, its section and its key, and masks its secrets. */
class Presenter {
  private readonly tracer: Tracer | undefined;
  private readonly secrets: ChangeMask | undefined;
  private readonly fingerprints: Fingerprints;

  constructor(
    sides: Sides,
    private readonly changes: CatalogChanges | undefined,
    options: CompareOptions,
  ) {
    const [from, to] = [sides.from.code, sides.to.code];
    this.tracer = from && to && new Tracer({ from, to }, changes?.pairing, changes?.resources ?? []);
    this.secrets = options.showSensitive ? undefined : new ChangeMask(sides);
    this.fingerprints = new Fingerprints(sides, options.salt);
  }

  present(facts: Change[], marks: Marks | undefined): TracedChange[] {
    return facts.map((fact) => {
      const shown = this.secrets?.mask.data(this.maskValues(fact, this.secrets)) ?? fact;
      return {
        ...shown,
        ...this.fingerprints.of(shown, fact),
        ...(marks && { mark: marks.of(fact) }),
        ...this.causesOf(fact),
        section: this.sectionOf(fact),
      };
    });
  }

  /** The changed resources that a fact is about, or follows from. */
  private resourcesBehind(fact: Change): Ref[] {
    if (fact.type === 'resource') return [fact.resource];
    if (fact.type !== 'assembled' && fact.type !== 'consequence') return [];
    const isRefresh = fact.type === 'consequence' && fact.kind !== 'unmanaged' && fact.kind !== 'purged';
    const ref = (isRefresh ? fact.because : undefined) ?? fact.resource;
    return [ref, ...new Set(this.changes?.assembled.get(ref)?.fragments)];
  }

  private trace(fact: Change, tracer: Tracer): Hit[] {
    switch (fact.type) {
      case 'edge':
        return this.changes ? tracer.ofEdge(fact, this.changes.edges) : [];
      case 'move':
        return tracer.ofMove(fact);
      case 'problem':
        return tracer.ofProblem(fact);
      default:
        return this.resourcesBehind(fact).flatMap((ref) => tracer.ofResource(ref));
    }
  }

  private causesOf(fact: Change): Causes & Pick<TracedChange, 'collected'> {
    const { tracer } = this;
    if (!tracer || (fact.type === 'problem' && fact.kind === 'remaining')) return { causes: [] };
    const hits = this.trace(fact, tracer);
    const causes = tracer.hunksOf(hits.length > 0 ? hits : tracer.everyEdit()).map(placeOfHunk);
    const refs = fact.type === 'edge' ? [fact.from, fact.to] : this.resourcesBehind(fact);
    const collected = uniqueBy(
      refs.flatMap((ref) => tracer.exportsBehind(ref)),
      ({ node, resource }) => `${node} ${resource}`,
    );
    // With an exporter behind it, even the only edit that this node read is just a guess.
    const isGuess = hits.length === 0 && causes.length > (collected.length > 0 ? 0 : 1);
    return { causes, ...(isGuess && { untraced: true }), ...(collected.length > 0 && { collected }) };
  }

  private maskValues(fact: Change, secrets: ChangeMask): Change {
    const { changes } = this;
    const pairOf = (ref: Ref) => changes?.pairing.pairs.get(ref) ?? {};
    if (fact.type === 'assembled') {
      const fragments = changes?.assembled.get(fact.resource)?.fragments ?? [];
      return secrets.assembled(pairOf(fact.resource), fragments.map(pairOf), fact);
    }
    if (fact.type !== 'resource') return fact;
    return {
      ...fact,
      parameters: fact.parameters.map((each) => secrets.parameter(pairOf(fact.resource), each)),
    };
  }

  /** An edge that comes or goes with one of its resources is no news, unless the edit spells it out. */
  private isNews(edge: EdgeChange): boolean {
    if (!this.changes) return false;
    const { pairing, edges } = this.changes;
    if (pairing.isOnBothSides(edge.from) && pairing.isOnBothSides(edge.to)) return true;
    return (this.tracer?.ofSpelling(edge, edges) ?? []).length > 0;
  }

  private sectionOf(fact: Change): Section {
    const pairing = this.changes?.pairing;
    switch (fact.type) {
      case 'problem':
        return fact.kind === 'remaining' ? 'remaining' : 'problems';
      case 'consequence':
        return 'consequences';
      case 'assembled':
        return 'resources';
      case 'move':
        return 'ordering';
      case 'edge':
        return this.isNews(fact) ? 'ordering' : 'bookkeeping';
      case 'resource': {
        if (isExport(fact.resource)) return 'resources';
        const resource = pairing?.pairs.get(fact.resource)?.latest;
        const isShownAssembled = fact.kind !== 'changed' && this.changes?.assembled.has(fact.resource);
        const isPlumbing =
          resource && (isContainer(resource) || ['Anchor', 'Concat_fragment'].includes(resource.type));
        return isPlumbing || isShownAssembled ? 'bookkeeping' : 'resources';
      }
    }
  }
}
