import { refOf } from '../../../src-shared/catalog';
import { groupBy, remembered } from '../../../src-shared/collections';
import type { Place, Ref } from '../../../src-shared/diagnostic';
import type { EdgeChange, Move, ProblemChange, ResourceChange } from '../../../src-shared/diff/change';
import { isInCatalog, type Compilation, type Origin, type Resource } from '../../compiler/model';
import { Edits, type Hunk } from './edits';
import { exportedIn, exportRef } from './exports';
import { OriginWalk, type Hit } from './origin-walk';
import type { Pairing } from './pairing';
import { changedRowsBehind } from './query-causes';
import { RELATIONSHIP_PARAMETERS } from './saved-catalog';
import { servedDifferences, type Served } from './served-files';
import { SIDE_NAMES, type Code, type SideName, type Sides } from './side';
import type { Edges } from './structure';

/** Says which edited lines lie behind each change. Every answer may be empty: see `everyEdit`. */
export class Tracer {
  private readonly edits: Edits;
  private readonly walks: Sides<OriginWalk>;
  private readonly resources: Sides<Map<Ref, Resource>>;
  private readonly changes: Map<Ref, ResourceChange>;
  private read: Hit[] | undefined;
  private readonly wordsIn = remembered(({ text }: Hunk) => wordsOf(text));
  private readonly containmentOn = remembered((side: SideName) =>
    groupBy(this.compilation(side).containment, ({ member }): Resource | undefined => member),
  );
  readonly ofResource = remembered((ref: Ref) => this.traceResource(ref));

  /** Without a `pairing`, one side has no catalog, and only problems can be traced. */
  constructor(
    private readonly code: Sides<Code>,
    private readonly pairing: Pairing | undefined,
    changes: readonly ResourceChange[],
  ) {
    this.edits = new Edits(code);
    this.changes = new Map(changes.map((change) => [change.resource, change]));
    const index = (side: SideName): Map<Ref, Resource> =>
      new Map([
        ...this.compilation(side)
          .resources.filter(isInCatalog)
          .map((resource) => [this.refOn(side, resource.ref), resource] as const),
        ...exportedIn(this.compilation(side)).map(
          (resource) => [this.refOn(side, exportRef(resource.ref)), resource] as const,
        ),
      ]);
    this.resources = { from: index('from'), to: index('to') };
    const walk = (side: SideName): OriginWalk =>
      new OriginWalk(side, this.edits, this.unchangedAssignments(side));
    this.walks = { from: walk('from'), to: walk('to') };
  }

  /** All that the node read and that differs, for when no origin leads to an edit. */
  everyEdit(): Hit[] {
    return (this.read ??= this.edits.read().map((hunk) => ({ hunk })));
  }

  /** The hunks to name, without comments where something else explains the change. */
  hunksOf(hits: readonly Hit[]): Hunk[] {
    const hunks = [...new Set(hits.flatMap(({ hunk }) => this.edits.asPins(hunk)))];
    const code = hunks.filter((hunk) => !this.edits.isOnlyComments(hunk));
    return code.length > 0 ? code : hunks;
  }

  ofParameter(ref: Ref, name: string): Hit[] {
    return [
      ...onBothSides((side) =>
        this.walks[side].behind([this.resources[side].get(ref)?.parameters.get(name)]),
      ),
      ...this.ofServed(ref, name),
    ];
  }

  /** The served files that differ, the links that lead to them, and the mounts that they are found by. */
  private ofServed(ref: Ref, name: string): Hit[] {
    const pair = this.pairing?.pairs.get(ref);
    const behind = (side: SideName): Served | undefined =>
      pair?.[side] && this.code[side].served.behind(pair[side], name);
    return servedDifferences(behind('from'), behind('to')).flatMap(({ from, to, inMode }) => {
      const paths = [
        ...(from ? this.code.from.served.pathsBehind(from) : []),
        ...(to ? this.code.to.served.pathsBehind(to) : []),
      ];
      const mounts = from?.path === to?.path || !from || !to ? [] : [from.declaredIn, to.declaredIn];
      const targetOf = (side: SideName, path: string): string | undefined =>
        this.code[side].served.links.targetOf(path);
      const links = paths.filter((path) => targetOf('from', path) !== targetOf('to', path));
      const lineless = inMode && to?.path === from?.path ? [...links, ...paths.slice(-1)] : links;
      return [...new Set([...paths, ...mounts])].flatMap((file): Hit[] =>
        file !== undefined && lineless.includes(file)
          ? [{ hunk: this.edits.wholeOf(file) }]
          : this.walks.to.at({ file }),
      );
    });
  }

  private traceResource(ref: Ref): Hit[] {
    const change = this.changes.get(ref);
    if (!change) return [];
    const ofParameters = (): Hit[] => change.parameters.flatMap(({ name }) => this.ofParameter(ref, name));
    const ofPresence = (): Hit[] =>
      onBothSides((side) => this.ofDeclaration(side, this.resources[side].get(ref)));
    const hits =
      change.kind === 'changed'
        ? [...ofParameters(), ...(change.retitledFrom ? ofPresence() : [])]
        : withOtherFiles(ofPresence(), ofParameters());
    return narrowed(hits, change, this.wordsIn);
  }

  /** The export of another node that the resource is or lies in, and what a query told it of. Their origins are that node's. */
  exportsBehind(ref: Ref): { node: string; resource: Ref }[] {
    if (!this.changes.has(ref)) return [];
    const rows = changedRowsBehind(
      { from: this.resources.from.get(ref), to: this.resources.to.get(ref) },
      { from: this.compilation('from'), to: this.compilation('to') },
    );
    const exports = SIDE_NAMES.flatMap((side) => {
      let at = this.resources[side].get(ref);
      while (at && !at.declaration.exporter) at = at.declaration.container;
      return at?.declaration.exporter ? { node: at.declaration.exporter.node, resource: at.ref } : [];
    });
    return [...exports, ...rows.map(({ node, resource }) => ({ node, resource }))];
  }

  /** The edits to the very arrow or metaparameter that makes an edge. */
  ofSpelling(edge: EdgeChange, edges: Edges): Hit[] {
    return onBothSides((side) =>
      edges
        .behind(side, edge)
        .flatMap((place) => (place.cause === 'automatic' ? [] : this.atPlace(side, place))),
    );
  }

  ofEdge(edge: EdgeChange, edges: Edges): Hit[] {
    const ends = [edge.from, edge.to];
    const ofAssignments = (side: SideName): Hit[] =>
      this.walks[side].behind(
        ends.flatMap((ref) =>
          RELATIONSHIP_PARAMETERS.map((name) => this.resources[side].get(ref)?.parameters.get(name)),
        ),
      );
    return firstFound(
      () => this.ofSpelling(edge, edges),
      () => ends.filter((ref) => !this.pairing?.isOnBothSides(ref)).flatMap((ref) => this.ofResource(ref)),
      () => onBothSides(ofAssignments),
      () => ends.flatMap((ref) => this.ofResource(ref)),
    );
  }

  ofMove({ resource: ref, from, to }: Move): Hit[] {
    const ofContainment = (side: SideName): Hit[] =>
      (this.containmentOn(side).get(this.resources[side].get(ref)) ?? []).flatMap(({ span }) =>
        this.walks[side].inSpan(span),
      );
    return firstFound(
      () => [...this.ofParameter(ref, 'stage'), ...onBothSides(ofContainment)],
      () => onBothSides((side) => this.ofDeclaration(side, this.resources[side].get(ref))),
      () => [...from, ...to].flatMap((container) => this.ofResource(container)),
    );
  }

  ofProblem({ kind, diagnostic }: ProblemChange): Hit[] {
    const side = kind === 'cured' ? 'from' : 'to';
    const { related, steps = [] } = diagnostic;
    return firstFound(
      () => [diagnostic, ...steps].flatMap((place) => this.atPlace(side, place)),
      () => steps.flatMap(({ from }) => this.ofResource(from)),
      () => related.flatMap((place) => this.atPlace(side, place)),
    );
  }

  private atPlace(side: SideName, place: Place): Hit[] {
    return place.line === undefined ? [] : this.walks[side].at(place);
  }

  /** Why a resource is on one side only: its own declaration, or else that of a container that came with it. */
  private ofDeclaration(side: SideName, resource: Resource | undefined): Hit[] {
    const walk = this.walks[side];
    for (let at = resource; at; at = at.declaration.container) {
      if (at !== resource && this.pairing?.isOnBothSides(this.refOn(side, at.ref))) break;
      const { form, span, inputs, guard } = at.declaration;
      const hits = [
        ...(form === 'classifier' ? walk.ofNode() : []),
        ...walk.inSpan(span),
        ...walk.inSpan(at.realizedBy?.span),
        ...walk.behind([...inputs, guard]),
      ];
      if (hits.length > 0) return hits;
    }
    return [];
  }

  private unchangedAssignments(side: SideName): Set<Origin> {
    const same = new Set<Origin>();
    const changed: Origin[] = [];
    for (const [ref, { parameters }] of this.resources[side]) {
      const pair = this.pairing?.pairs.get(ref);
      if (!pair?.from || !pair.to || refOf(pair.from) !== ref) continue;
      const names = this.changes.get(ref)?.parameters.map(({ name }) => name) ?? [];
      parameters.forEach((assignment, name) => {
        if (RELATIONSHIP_PARAMETERS.includes(name) || names.includes(name)) changed.push(assignment);
        else same.add(assignment);
      });
    }
    // Resources share assignments, and one may have an override on one side only.
    for (const assignment of changed) same.delete(assignment);
    return same;
  }

  private refOn(side: SideName, ref: Ref): Ref {
    return side === 'from' && this.pairing ? this.pairing.current(ref) : ref;
  }

  private compilation(side: SideName): Compilation {
    return this.code[side].analysis.compilation;
  }
}

const onBothSides = (find: (side: SideName) => Hit[]): Hit[] => SIDE_NAMES.flatMap(find);

function firstFound(...attempts: (() => Hit[])[]): Hit[] {
  for (const attempt of attempts) {
    const hits = attempt();
    if (hits.length > 0) return hits;
  }
  return [];
}

/** A resource comes or goes by its declaration, and with it the data, templates and files that fill it in. */
function withOtherFiles(declaration: Hit[], parameters: Hit[]): Hit[] {
  const files = new Set(declaration.map(({ hunk }) => hunk.file));
  return [...declaration, ...parameters.filter(({ hunk }) => !files.has(hunk.file))];
}

const wordsOf = (text: string): Set<string> => new Set(text.match(/\w[\w.-]*\w|\w/g));

/**
 * An origin covers a whole Hiera entry, which may be a hash of many things that were edited apart.
 * Of several edits to one entry, those whose own words turn up in the change are its cause.
 */
function narrowed(hits: Hit[], change: ResourceChange, wordsIn: (hunk: Hunk) => Set<string>): Hit[] {
  const entries = groupBy(hits, ({ key, hunk }) => key && `${hunk.file} ${key}`);
  if (![...entries].some(([entry, group]) => entry && new Set(group.map(({ hunk }) => hunk)).size > 1))
    return hits;
  const words = wordsOf(
    JSON.stringify([
      change.resource,
      change.parameters.map(({ from, to, differences }) => differences ?? [from, to]),
    ]),
  );
  return [...entries].flatMap(([entry, group]) => {
    if (!entry) return group;
    // Words that several of the edits have tell nothing about which it was.
    const hunks = [...new Set(group.map(({ hunk }) => hunk))];
    const named = new Set(
      [...words].flatMap((word) => {
        const owners = hunks.filter((hunk) => wordsIn(hunk).has(word));
        return owners.length === 1 ? owners : [];
      }),
    );
    return named.size > 0 ? group.filter(({ hunk }) => named.has(hunk)) : group;
  });
}
