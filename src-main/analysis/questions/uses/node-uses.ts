/** What a thing reaches on one node. */
import { uniqueBy } from '../../../../src-shared/collections';
import type { Place } from '../../../../src-shared/diagnostic';
import { flatFacts } from '../../../../src-shared/settings';
import type { ReachedResource, Thing } from '../../../../src-shared/questions/uses';
import { finalParameters, toCatalogResource } from '../../../compiler';
import { isInCatalog, type Resource } from '../../../compiler/model';
import { lineOf, type Span } from '../../../language';
import { pathWithin, type SourceTree } from '../../../source';
import type { Analysis } from '../../analyse';
import { exportRef } from '../../diff/exports';
import { findRubyFile } from '../../editor/definitions';
import { Workspace } from '../../editor/workspace';
import { rootOf } from '../../secrets/flow';
import { CodeBehind, spansOf } from '../code-behind';
import { Dependencies, isDeclaration, isOrigin, isResource, spread, type Vertex } from '../dependencies';
import { placeOfPiece } from '../landed-file';
import { servedTo, WrittenCatalog } from '../written';
import { FactReads, type Reading } from './fact-reads';

export interface NodeUses {
  /** The node has such a fact, or asks for such a key. */
  isKnown: boolean;
  /** It is read for the node, even if nothing comes of that. */
  isReached: boolean;
  sites: Place[];
  resources: ReachedResource[];
}

/** How to tell a thing among the origins. */
interface Matcher {
  test(vertex: Vertex): Reading | boolean;
  /** Code of the thing itself, which is no site of its use. */
  holds?(span: Span): boolean;
  isRead: boolean;
}

const lineAt = (span: Span): Place => ({ file: span.source.path, line: lineOf(span) });

export class UseFinder {
  private readonly dependencies: Dependencies;
  private readonly vertices: ReadonlySet<Vertex>;
  private readonly effects: Map<Vertex, Vertex[]>;
  private readonly code: CodeBehind;
  private readonly catalog: WrittenCatalog;
  private readonly resources: readonly Resource[];

  constructor(
    private readonly analysis: Analysis,
    private readonly tree: SourceTree,
  ) {
    const { compilation } = analysis;
    this.resources = compilation.resources.filter(
      (each) => isInCatalog(each) || (each.exported && !each.duplicateOf),
    );
    this.dependencies = new Dependencies(compilation);
    this.vertices = this.dependencies.behind(this.resources);
    this.effects = this.dependencies.effectsAmong(this.vertices);
    this.code = new CodeBehind(new Workspace(tree, compilation.settings));
    this.catalog = new WrittenCatalog(analysis);
  }

  usesOf(thing: Thing): NodeUses {
    const matcher = this.matcherFor(thing);
    const readings = [...this.vertices].flatMap((vertex) => {
      const reading = matcher.test(vertex);
      return reading ? { vertex, isSure: reading !== 'possibly' } : [];
    });
    const seeds = readings.flatMap(({ vertex, isSure }) => (isSure ? vertex : []));
    const sure = spread(seeds, this.effects);
    const possible = spread(
      readings.map(({ vertex }) => vertex),
      this.effects,
    );
    const resources = this.resources
      .filter(({ nativeType, type, exported }) => (nativeType && type !== 'Stage') || exported)
      .flatMap((resource) => {
        const reached = this.reached(resource, sure);
        const perhaps = reached ? undefined : this.reached(resource, possible);
        return reached ?? (perhaps ? { ...perhaps, possibly: true as const } : []);
      });
    const isReached = matcher.isRead || readings.length > 0;
    const isKnown = thing.kind === 'fact' ? seeds.length > 0 || this.hasFact(thing.name) : isReached;
    return { isKnown, isReached, sites: this.sitesOf(seeds, matcher), resources };
  }

  private reached(resource: Resource, vertices: ReadonlySet<Vertex>): ReachedResource | undefined {
    const touches = (each: Resource): string[] =>
      [...each.parameters].flatMap(([name, value]) => (vertices.has(value) ? name : []));
    const isAssembledFromIt = this.catalog
      .fragmentsOf(resource)
      .some((fragment) => vertices.has(fragment) || touches(fragment).length > 0);
    const parameters = [...touches(resource), ...(isAssembledFromIt ? ['content'] : [])];
    const existence = vertices.has(resource);
    if (!existence && parameters.length === 0) return undefined;
    const { file, line } = placeOfPiece(resource);
    const ref = resource.virtual ? exportRef(resource.ref) : resource.ref;
    return { ref, place: { file, line }, existence, parameters: existence ? [] : parameters };
  }

  private sitesOf(seeds: readonly Vertex[], matcher: Matcher): Place[] {
    const spansOutside = (vertex: Vertex): Span[] =>
      spansOf(vertex)
        .slice(0, 1)
        .filter((span) => !matcher.holds?.(span));
    const sites = seeds.flatMap((seed): Place[] => {
      if (isResource(seed)) return this.dependencies.causesOf(seed).flatMap(spansOutside).map(lineAt);
      if (spansOf(seed).length > 0 && !matcher.holds) return spansOutside(seed).map(lineAt);
      const own = spansOutside(seed);
      const users = own.length > 0 ? own : (this.effects.get(seed) ?? []).flatMap(spansOutside);
      const data =
        isOrigin(seed) && seed.origin === 'data' && !matcher.holds
          ? [{ file: seed.file, line: seed.line }]
          : [];
      return [...data, ...users.map(lineAt)];
    });
    return uniqueBy(sites, ({ file, line }) => `${file}:${line}`);
  }

  private hasFact(name: string): boolean {
    return flatFacts(this.analysis.compilation.node.facts).some(([each]) =>
      `${each}.`.startsWith(`${name}.`),
    );
  }

  private matcherFor({ kind, name, place }: Thing): Matcher {
    switch (kind) {
      case 'class':
      case 'define':
        return this.definitionMatcher(kind, name);
      case 'function':
        return this.functionMatcher(name, place?.file ?? '');
      case 'key':
        return this.keyMatcher(name);
      case 'fact': {
        const reads = new FactReads(name, this.code);
        return { test: (vertex) => reads.of(vertex), isRead: false };
      }
      default:
        return this.pathMatcher(place?.file ?? name);
    }
  }

  private definitionMatcher(kind: 'class' | 'define', name: string): Matcher {
    const isIt = ({ definition }: Resource): boolean => definition?.kind === kind && definition.name === name;
    const syntax = this.analysis.compilation.resources.find(isIt)?.definition?.syntax;
    const holds = ({ source, start }: Span): boolean =>
      source.path === syntax?.source.path && start >= syntax.start && start < syntax.end;
    return {
      test: (vertex) => (isResource(vertex) ? isIt(vertex) : spansOf(vertex).some(holds)),
      holds,
      isRead: syntax !== undefined,
    };
  }

  private functionMatcher(name: string, file: string): Matcher {
    const { readSet } = this.analysis.compilation;
    const isLoaded = Boolean(readSet.files.get(file));
    const calls = (vertex: Vertex): boolean =>
      this.code.of(vertex).some((node) => this.code.callsIn(node).names.has(name));
    const isRun = (vertex: Vertex): boolean =>
      isOrigin(vertex) && vertex.origin === 'file' && vertex.file === file;
    // One that stands in a main manifest is read by every node.
    const hasOwnFile = this.code.workspace.modules.owning(file) !== undefined;
    return { test: (vertex) => isLoaded && (isRun(vertex) || calls(vertex)), isRead: isLoaded && hasOwnFile };
  }

  /** A key that no level has still steers what takes a default in its place. */
  private keyMatcher(key: string): Matcher {
    const isRead = this.analysis.compilation.hiera.askedKeys.has(key);
    function test(vertex: Vertex): boolean {
      if (!isRead || !isOrigin(vertex)) return false;
      if (vertex.origin === 'data') return vertex.key === key;
      if (vertex.origin === 'assignment')
        return (
          vertex.cause === 'parameter-default' &&
          vertex.source.kind === 'class' &&
          `${vertex.source.name}::${vertex.name}` === key
        );
      if (vertex.origin !== 'operation' || vertex.kind !== 'copies') return false;
      return [vertex.args[0]].flat().some((asked) => typeof asked === 'string' && rootOf(asked) === key);
    }
    return { test, isRead };
  }

  private pathMatcher(path: string): Matcher {
    const isInside = (file: string | undefined): boolean =>
      file !== undefined && pathWithin(path, file) !== undefined;
    const holds = ({ source }: Span): boolean => isInside(source.path);
    const served = this.servedFrom(isInside);
    const types = new Set(
      this.resources.flatMap(({ nativeType }) => (nativeType?.origin === 'module' ? nativeType.name : [])),
    );
    const ownTypes = [...types].filter((type) => isInside(findRubyFile(this.code.workspace, 'type', type)));
    const callsInto = (vertex: Vertex): boolean =>
      this.code.of(vertex).some((node) => [...this.code.callsIn(node).definitions].some(holds));
    function test(vertex: Vertex): boolean {
      if (isResource(vertex)) {
        const { definition, nativeType } = vertex;
        return definition?.syntax ? holds(definition.syntax) : ownTypes.includes(nativeType?.name ?? '');
      }
      if (!isDeclaration(vertex) && (vertex.origin === 'file' || vertex.origin === 'data'))
        return isInside(vertex.file) && !('key' in vertex && vertex.key === 'lookup_options');
      return served.has(vertex) || spansOf(vertex).some(holds) || callsInto(vertex);
    }
    const isRead = [...this.analysis.compilation.readSet.files].some(
      // A module's description is read to find any module's functions.
      ([file, id]) => id !== null && isInside(file) && (file === path || !file.endsWith('/metadata.json')),
    );
    return { test, holds, isRead };
  }

  /** The parameters whose `puppet:///` addresses lead to these files. */
  private servedFrom(isWanted: (file: string) => boolean): Set<Vertex> {
    const served = servedTo(this.analysis, this.tree);
    const { dialect } = this.analysis.compilation;
    const parameters = this.resources.flatMap((resource) => {
      if (!resource.nativeType && !resource.exported) return [];
      const written =
        this.catalog.written(resource) ??
        toCatalogResource({ resource, parameters: finalParameters(resource, dialect) }, dialect);
      return [...resource.parameters].flatMap(([name, value]) =>
        [...served.behind(written, name).values()].some((file) => served.pathsBehind(file).some(isWanted))
          ? value
          : [],
      );
    });
    return new Set(parameters);
  }
}
