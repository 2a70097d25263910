import type { Ref } from '../../../src-shared/diagnostic';
import type { Parameter } from '../../language/ast';
import { capitalizeSegments, PuppetError, rubyToS, type Value } from '../../values';
import { failure, relatedAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { LoadedDefinition } from '../loading/loaded-definition';
import type { Assignment, Collection, Declarable, Declaration, Override, Resource } from '../model';
import { acceptsAttribute, METAPARAMETERS, type ResourceType } from '../resource-types';
import { classTitle } from './references';
import { addTagIfValid, addTags, mergeTags } from './tags';

export type Declared = ResourceType | LoadedDefinition;

const isDefinition = (type: Declared): type is LoadedDefinition => 'bodies' in type;

export function catalogTypeName(type: Declared): string {
  if (!isDefinition(type) || type.kind === 'define') return capitalizeSegments(type.name);
  return type.kind === 'class' ? 'Class' : 'Node';
}

/** A resource while the compile is at work on it. */
export class MutableResource implements Resource {
  readonly type: string;
  readonly title: string;
  readonly ref: Ref;
  readonly nativeType: ResourceType | undefined;
  readonly definition: LoadedDefinition | undefined;
  readonly parameters = new Map<string, Assignment>();
  readonly tags = new Set<string>();
  readonly overrides: Override[] = [];
  readonly duplicates: MutableResource[] = [];
  virtual = false;
  exported = false;
  realizedBy?: Collection;
  duplicateOf?: MutableResource;
  binaryStrings?: Set<string>;
  /** What it contains. */
  members?: Set<MutableResource>;
  evaluated = false;
  /** Its parameters have been checked, and have not changed since. */
  checked = false;
  /** How many tags its scope's resource had when it took them. */
  private scopeTagsTaken: number | undefined;

  constructor(
    type: Declared,
    readonly titleValue: Value,
    readonly declaration: Declaration,
    /** The scope that declared it. Only the three built-in resources have none. */
    readonly scope: Scope | undefined,
  ) {
    this.nativeType = isDefinition(type) ? undefined : type;
    this.definition = isDefinition(type) ? type : undefined;
    this.type = catalogTypeName(type);
    this.title = this.type === 'Class' ? classTitle(type.name) : rubyToS(titleValue ?? 'undef');
    this.ref = `${this.type}[${this.title}]`;
    addTagIfValid(this.tags, this.type);
    const isMain = !scope && this.title === 'main';
    if (typeof titleValue === 'string' && !isMain) addTagIfValid(this.tags, this.title);
  }

  set(assignment: Assignment): void {
    this.parameters.set(assignment.name, assignment);
    if (assignment.name !== 'tag') return;
    try {
      addTags(this.tags, assignment.value);
    } catch (error) {
      throw this.faultIn(assignment, error);
    }
  }

  /** Puts the blame for a bad value on its assignment. */
  faultIn({ span }: Assignment, error: unknown): unknown {
    if (!(error instanceof PuppetError)) return error;
    const declared = this.declaration.span;
    return failure(span ?? declared, error.facts, error.message, {
      related: relatedAt(declared, `${this.ref} is declared here`),
    });
  }

  takeDefaults(): void {
    this.scope?.defaultsFor(this.type)?.forEach((assignment, name) => {
      if (!this.parameters.has(name)) this.set(assignment);
    });
  }

  /** Up to Puppet 4 they come at the end, and a `tag` among them no longer tags the resource. */
  takeLateDefaults(): void {
    this.scope?.defaultsFor(this.type)?.forEach((assignment, name) => {
      if (!this.parameters.has(name)) this.parameters.set(name, assignment);
    });
  }

  /** Happens once: before a class or define runs, and for other resources at the end. */
  takeScopeTags(): void {
    if (!this.scope || this.scopeTagsTaken !== undefined) return;
    mergeTags(this.tags, this.scope.resource.tags);
    this.scopeTagsTaken = this.scope.resource.tags.size;
  }

  takeTagsOf(container: MutableResource): void {
    const hasThem = container === this.scope?.resource && container.tags.size === this.scopeTagsTaken;
    if (!hasThem) mergeTags(this.tags, container.tags);
  }

  /** Counts the tags of the classes and defines that led to it, which it may not have taken yet. */
  isTagged(tag: string): boolean {
    if (this.tags.has(tag)) return true;
    for (let outer = this.scope?.resource; outer; outer = outer.scope?.resource) {
      if (outer.tags.has(tag)) return true;
    }
    return false;
  }
}

const parametersByName = new WeakMap<readonly Parameter[], ReadonlyMap<string, Parameter>>();

/** Some defines have hundreds, and each instance looks up every one. */
export function parameterNamed({ parameters }: Declarable, name: string): Parameter | undefined {
  let byName = parametersByName.get(parameters);
  if (!byName) {
    byName = new Map(parameters.toReversed().map((each) => [each.name.text, each]));
    parametersByName.set(parameters, byName);
  }
  return byName.get(name);
}

export function acceptsParameter({ nativeType, definition }: Resource, name: string): boolean {
  if (nativeType) return acceptsAttribute(nativeType, name);
  return name === 'name' || METAPARAMETERS.has(name) || !!(definition && parameterNamed(definition, name));
}

/** The attribute that `name` stands for. */
export function namevarOf(type: ResourceType | undefined): string {
  return type?.keyAttributes.length === 1 ? (type.keyAttributes[0] ?? 'name') : 'name';
}

/** The attributes that a title implies. */
export function parseTitle(type: ResourceType | undefined, title: string): ReadonlyMap<string, Value> {
  const implied = type ? type.parseTitle(title) : new Map<string, Value>().set('name', title);
  if (implied) return implied;
  throw new PuppetError(
    'invalid-title',
    `'${title}' does not have the form of a title of the type ${type?.name}.`,
  );
}
