import type { Ref } from '../../../src-shared/diagnostic';
import type { Collector } from '../../language/ast';
import type { Span } from '../../language';
import { ResourceType, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { failure, problemAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { Assignment, Collection } from '../model';
import { evaluateAttributes } from './attributes';
import { requireDeclarableType } from './declarations';
import { importExports } from './exports';
import { compileQuery } from './queries';
import { type MutableResource, catalogTypeName } from './resource';

interface OpenCollection extends Collection {
  readonly matched: Set<MutableResource>;
}

/** Looks for resources that it has not matched yet. Says whether it found any. */
type Pass = () => boolean;

/** Collectors and `realize`. Both act only after all classes have run, and again after each round of defines. */
export class Collectors {
  private readonly passes: Pass[] = [];
  private readonly unrealized = new Map<Collection, Set<Ref>>();
  /** A collector's value is a type object of its own, by which an arrow knows it. */
  private readonly byValue = new Map<Value, Collection>();

  constructor(private readonly evaluator: Evaluator) {}

  evaluate(syntax: Collector, scope: Scope): Value {
    const { evaluator } = this;
    const name = syntax.type.kind === 'type-name' ? syntax.type.name : undefined;
    if (name === undefined || name.toLowerCase() === 'class') {
      throw failure(
        syntax,
        'invalid-query',
        'Only resources can be collected, and their type must be written out.',
      );
    }
    const declared = requireDeclarableType(evaluator, scope, name, syntax.type);
    const type = catalogTypeName(declared);
    const collection = this.open({ syntax, span: syntax, type }, scope);
    const assignments = evaluateAttributes(evaluator, scope, syntax, syntax.attributes, {
      cause: 'collector',
      collection,
    });
    const query = compileQuery(evaluator, scope, syntax.query, syntax.exported);
    let importsPending = syntax.exported;
    this.passes.push(() => {
      const own = evaluator.catalog
        .ofType(type)
        .filter(
          (each) =>
            !collection.matched.has(each) && (each.exported || !syntax.exported) && query.matches(each),
        );
      const imported = importsPending ? importExports(evaluator, scope, declared, query, syntax) : [];
      importsPending = false;
      const found = [...own, ...imported];
      for (const resource of found) take(collection, resource);
      if (syntax.attributes.length > 0) this.override(found, collection, syntax, scope, assignments);
      return found.length > 0;
    });
    const value = new ResourceType(type);
    this.byValue.set(value, collection);
    return value;
  }

  realize(references: readonly Ref[], scope: Scope, span: Span): void {
    const collection = this.open({ syntax: undefined, span, type: undefined }, scope);
    const wanted = new Set(references);
    this.unrealized.set(collection, wanted);
    this.passes.push(() => {
      const before = collection.matched.size;
      for (const reference of wanted) {
        const resource = this.evaluator.catalog.findReference(reference);
        if (!resource) continue;
        wanted.delete(reference);
        for (const each of [resource, ...resource.duplicates]) take(collection, each);
      }
      return collection.matched.size > before;
    });
  }

  behind(value: Value): Collection | undefined {
    return this.byValue.get(value);
  }

  /** Says whether any collector found something new. */
  collect(): boolean {
    let found = false;
    for (const pass of this.passes) {
      this.evaluator.log.attempt(undefined, undefined, () => (found = pass() || found));
    }
    return found;
  }

  reportUnrealized(): void {
    for (const [collection, references] of this.unrealized) {
      for (const reference of references) {
        const facts = { code: 'unrealized-resource', reference, collection } as const;
        this.evaluator.log.add(problemAt(collection.span, facts), collection.container);
      }
    }
  }

  private open(identity: Pick<Collection, 'syntax' | 'span' | 'type'>, scope: Scope): OpenCollection {
    const collection = { ...identity, container: scope.resource, matched: new Set<MutableResource>() };
    this.evaluator.history.collections.push(collection);
    return collection;
  }

  private override(
    resources: readonly MutableResource[],
    collection: Collection,
    syntax: Collector,
    scope: Scope,
    written: readonly Assignment[],
  ): void {
    for (const resource of resources) {
      const assignments = [...written, ...this.defaultsBeside(written, scope, resource.type)];
      const override = {
        target: resource.ref,
        syntax,
        source: scope.source,
        container: scope.resource,
        assignments,
        collection,
      };
      this.evaluator.overrides.applyFromCollector(override, resource);
    }
  }

  /** Puppet builds the override like a resource, so the defaults in force at the collector come along. */
  private defaultsBeside(written: readonly Assignment[], scope: Scope, type: string): Assignment[] {
    if (this.evaluator.dialect.defaultsApply !== 'at-declaration') return [];
    const defaults = [...(scope.defaultsFor(type)?.values() ?? [])];
    return defaults.filter(({ name }) => !written.some((assignment) => assignment.name === name));
  }
}

function take(collection: OpenCollection, resource: MutableResource): void {
  collection.matched.add(resource);
  if (resource.virtual) resource.realizedBy = collection;
  resource.virtual = false;
}
