import type { Span } from '../../language';
import { capitalizeSegments, identityOf, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { failure, pastLimit, problemAt, relatedAt } from '../evaluation/problems';
import { LIMITS } from '../limits';
import { type Containment, type Declaration, valueOf } from '../model';
import { NO_INPUTS } from '../origins';
import type { ResourceType } from '../resource-types';
import { classTitle, flatten, parseReference } from './references';
import { MutableResource, type Declared, namevarOf, parseTitle } from './resource';
import { addTagIfValid } from './tags';

/** The values that identify the thing a resource manages. A key of one string shares its slot with titles. */
type Key = readonly Value[];

const slotOf = (key: Key): string =>
  key.length === 1 && typeof key[0] === 'string' ? key[0] : `\0${identityOf(key)}`;

function keyFrom(type: ResourceType | undefined, title: string, read: (name: string) => Value): Key {
  const namevar = namevarOf(type);
  const name = read(namevar) ?? read('name') ?? title;
  const unsorted = type?.keyAttributes ?? ['name'];
  const attributes = unsorted.length > 1 ? unsorted.toSorted() : unsorted;
  return attributes.map(
    (attribute) => read(attribute) ?? (attribute === namevar || attribute === 'name' ? name : null),
  );
}

/** The resources of one type. */
interface Shelf {
  readonly nativeType: ResourceType | undefined;
  readonly resources: MutableResource[];
  /** By title, and by each alias. */
  readonly slots: Map<string, MutableResource>;
}

/** The catalog as it grows: resources, the names by which they are found, and what contains what. */
export class CatalogBuilder {
  readonly resources: MutableResource[] = [];
  readonly containment: Containment[] = [];
  readonly classes: string[] = [];
  readonly tags = new Set<string>();
  readonly mainStage: MutableResource;
  readonly settingsClass: MutableResource;
  readonly mainClass: MutableResource;
  private readonly shelves = new Map<string, Shelf>();

  constructor(private readonly evaluator: Evaluator) {
    const { definitions, nativeTypes } = evaluator;
    const declaration: Declaration = {
      form: 'built-in',
      span: undefined,
      container: undefined,
      source: definitions.main,
      inputs: NO_INPUTS,
      guard: undefined,
    };
    const builtIn = (type: Declared | undefined, title: string): MutableResource => {
      if (!type) throw new Error('The stage type is missing from the core types.');
      const resource = new MutableResource(type, title, declaration, undefined);
      resource.evaluated = true;
      this.resources.push(resource);
      this.shelfFor(resource).slots.set(resource.title, resource);
      return resource;
    };
    this.mainStage = builtIn(nativeTypes.core('stage'), 'main');
    this.settingsClass = builtIn(definitions.settings, 'settings');
    this.mainClass = builtIn(definitions.main, 'main');
    this.contain(this.mainStage, this.settingsClass, 'stage', undefined);
    this.contain(this.mainStage, this.mainClass, 'stage', undefined);
  }

  add(resource: MutableResource): void {
    const { span } = resource.declaration;
    if (this.resources.length >= LIMITS.resources) {
      throw pastLimit(span, `The catalog has grown past ${LIMITS.resources} resources.`);
    }
    const keys = this.keysOf(resource);
    const shelf = this.shelfFor(resource);
    this.resources.push(resource);
    shelf.resources.push(resource);
    this.claim(resource, [[resource.title], ...keys]);

    const stage = resource.parameters.get('stage');
    if (resource.type !== 'Class' && stage && stage.value !== null && stage.value !== false) {
      throw failure(
        span,
        'invalid-stage',
        `Only a class can be given a stage, and ${resource.ref} is not one.`,
        {
          related: relatedAt(stage.span, 'The stage is set here'),
        },
      );
    }
    if (resource.type !== 'Class' && resource.type !== 'Stage' && resource.scope) {
      this.contain(resource.scope.resource, resource, 'declaration', span);
    }
  }

  /** Overrides and containers can give a resource an `alias` that it was not declared with. */
  claimLateAliases(resource: MutableResource): void {
    if (this.evaluator.dialect.compilerKnows === 'aliases') this.claim(resource, aliasesOf(resource));
  }

  contain(
    container: MutableResource,
    member: MutableResource,
    cause: Containment['cause'],
    span: Span | undefined,
  ): void {
    const members = (container.members ??= new Set());
    if (members.has(member)) return;
    members.add(member);
    this.containment.push({ container, member, cause, span });
  }

  addClass(name: string): void {
    this.classes.push(name);
    addTagIfValid(this.tags, name);
  }

  /** In the order of declaration, and growing. The three built-in resources are not among them. */
  ofType(type: string): readonly MutableResource[] {
    return this.shelves.get(type)?.resources ?? [];
  }

  find(type: string, title: string): MutableResource | undefined {
    const typeName = this.shelves.has(type) ? type : capitalizeSegments(type.replace(/^::/, ''));
    const shelf = this.shelves.get(typeName);
    if (!shelf) return undefined;
    if (typeName === 'Class') return shelf.slots.get(classTitle(title));
    const byTitle = shelf.slots.get(title);
    const implied = byTitle ? undefined : shelf.nativeType?.parseTitle(title);
    if (!implied) return byTitle;
    return shelf.slots.get(slotOf(keyFrom(shelf.nativeType, title, (name) => implied.get(name) ?? null)));
  }

  findReference(reference: string): MutableResource | undefined {
    const parts = parseReference(reference);
    return parts && this.find(parts.type, parts.title);
  }

  private shelfFor({ type, nativeType }: MutableResource): Shelf {
    let shelf = this.shelves.get(type);
    if (!shelf) this.shelves.set(type, (shelf = { nativeType, resources: [], slots: new Map() }));
    return shelf;
  }

  private keysOf(resource: MutableResource): Key[] {
    const { nativeType, title } = resource;
    const implied = parseTitle(nativeType, title);
    const isomorphic = nativeType?.isomorphic ?? true;
    const { compilerKnows } = this.evaluator.dialect;
    if (compilerKnows === 'name') {
      const renamed = isomorphic && (valueOf(resource, 'name') ?? title) !== title;
      return renamed ? [keyFrom(nativeType, title, (name) => valueOf(resource, name))] : [];
    }
    const knowsAll = compilerKnows === 'aliases';
    const fromTitle = (name: string): Value => (knowsAll ? (implied.get(name) ?? null) : null);
    const key = keyFrom(nativeType, title, (name) => valueOf(resource, name) ?? fromTitle(name));
    const identifies = isomorphic && key.some((part) => part !== null && part !== false);
    return [...(knowsAll ? aliasesOf(resource) : []), ...(identifies ? [flatten(key)] : [])];
  }

  /** A resource that clashes with another is kept beside it, so that both can be shown and compared. */
  private claim(resource: MutableResource, keys: readonly Key[]): void {
    const { slots } = this.shelfFor(resource);
    for (const key of keys) {
      const slot = slotOf(key);
      const holder = slots.get(slot);
      if (!holder) slots.set(slot, resource);
      else if (holder !== resource && !resource.duplicateOf) this.reportDuplicate(holder, resource, key);
    }
  }

  private reportDuplicate(first: MutableResource, second: MutableResource, key: Key): void {
    second.duplicateOf = first;
    first.duplicates.push(second);
    const problem = problemAt(
      second.declaration.span,
      { code: 'duplicate-declaration', first, second, ...(first.title !== second.title && { key }) },
      { related: relatedAt(first.declaration.span, 'First declared here') },
    );
    this.evaluator.log.add(problem, second.declaration.container);
  }
}

function aliasesOf(resource: MutableResource): Key[] {
  const alias = valueOf(resource, 'alias');
  return alias === null ? [] : flatten([alias]).flatMap((name) => (name === null ? [] : [[name]]));
}
