import type { Expression, TypeAlias } from '../../language/ast';
import {
  AliasType,
  capitalizeSegments,
  checkAlias,
  CORE_TYPES,
  coreType,
  defineObjectType,
  defineTypeSet,
  interpretLiteral,
  interpretType,
  isHash,
  MadeFromTypes,
  nameOfType,
  noting,
  PuppetError,
  ResourceType,
  TypeSetType,
  type PuppetHash,
  type Type,
  type TypeResolver,
} from '../../values';
import type { CallContext } from '../context';
import { failure, located, relatedAt } from '../evaluation/problems';
import { LOOKUP_CONTEXT_TYPE } from '../lookup/backend-object';
import type { Library } from './library';
import type { LoaderHost } from './loader-host';
import type { NativeTypes } from './native-types';
import { loadSoleDefinition } from './programs';

/** Resource types that exist in Puppet but that a manifest cannot declare. */
const INTERNAL_RESOURCE_TYPES = new Set(['node', 'component', 'whit']);

/** Each definition's alias from an earlier compile. One that mentions itself is not kept. */
const aliases = (): WeakMap<Expression, MadeFromTypes<Type> | undefined> => new WeakMap();

/** Finds what a capitalised name stands for: a core type, an alias, or a resource type. */
export class DataTypes {
  private readonly loaded = new Map<string, Type>([['puppet::lookupcontext', LOOKUP_CONTEXT_TYPE]]);
  private readonly inManifests = new Map<string, TypeAlias>();

  constructor(
    private readonly host: LoaderHost,
    private readonly library: Library,
    private readonly nativeTypes: NativeTypes,
  ) {}

  /** An alias that stands in a manifest rather than in a file of its own. */
  register(alias: TypeAlias): void {
    const name = alias.name.toLowerCase();
    const earlier = this.inManifests.get(name);
    if (earlier || this.core(name) || this.nativeTypes.core(name)?.origin === 'core') {
      throw failure(alias.nameSpan, 'duplicate-definition', `There is already a type named ${alias.name}.`, {
        related: relatedAt(earlier?.nameSpan, 'First defined here'),
      });
    }
    this.inManifests.set(name, alias);
  }

  find(written: string, context: CallContext): Type | undefined {
    const known = this.loaded.get(written);
    if (known) return known;
    const name = written.replace(/^::/, '').toLowerCase();
    const type = this.loaded.get(name) ?? this.core(name) ?? this.load(name, context);
    if (type) this.loaded.set(name, type).set(written, type);
    return type;
  }

  /** Candidates for what `name` was meant to be. `defines` are the names of classes and defines. */
  names(name: string, defines: readonly string[]): string[] {
    const others = [
      ...this.inManifests.keys(),
      ...this.library.neighboursOf('types', name),
      ...this.nativeTypes.names(),
      ...defines,
    ];
    return [...CORE_TYPES.map(nameOfType), ...others.map(capitalizeSegments)];
  }

  private core(name: string): Type | undefined {
    const own = this.host.dialect.dataTypes.get(name);
    return own === undefined ? coreType(name) : (own ?? undefined);
  }

  private load(name: string, context: CallContext): Type | undefined {
    const { host, library } = this;
    const file = this.inManifests.has(name) ? undefined : library.namespacedFile('types', name, '.pp');
    const alias = file ? loadSoleDefinition(host, file, 'type-alias', name) : this.inManifests.get(name);
    if (alias) return this.define(name, alias);
    if (INTERNAL_RESOURCE_TYPES.has(name) || context.code.hasResourceType(name)) {
      return new ResourceType(name);
    }
    const ruby =
      library.namespacedFile('lib/puppet/datatypes', name, '.rb') ??
      library.rubyFiles('lib/puppet/datatypes', name)[0];
    return ruby ? context.ruby.loadDataType(context, name, ruby) : this.loadFromTypeSet(name, context);
  }

  private loadFromTypeSet(name: string, context: CallContext): Type | undefined {
    const split = name.lastIndexOf('::');
    if (split < 0) {
      const file = this.library.namespacedFile('types', `${name}::init_typeset`, '.pp');
      return file ? this.define(name, loadSoleDefinition(this.host, file, 'type-alias', name)) : undefined;
    }
    const set = this.find(name.slice(0, split), context);
    return set instanceof TypeSetType ? set.types.get(name.slice(split + 2)) : undefined;
  }

  private define(name: string, { name: written, type: node }: TypeAlias): Type {
    const [argument] = node.kind === 'access' ? node.keys : [];
    const family = node.kind === 'access' && node.target.kind === 'type-name' ? node.target.name : undefined;
    if (argument && family === 'Object') return defineObjectType(written, () => this.hashOf(argument));
    if (argument && family === 'TypeSet') return defineTypeSet(written, this.hashOf(argument));

    try {
      const earlier = this.host.tree.caches.of(aliases).get(node);
      if (earlier?.holdsFor(this.resolverAt(node))) return earlier.made;
      // A type that it names may since have come to name it in turn, and so have defined it.
      return this.loaded.get(name) ?? this.defineAlias(name, written, node);
    } catch (error) {
      this.loaded.delete(name);
      throw located(error, node);
    }
  }

  private defineAlias(name: string, written: string, node: Expression): Type {
    const meanings = new Map<string, Type | undefined>();
    const alias = new AliasType(written, () => interpretType(node, noting(this.resolverAt(node), meanings)));
    // Known before it is checked, since its definition may mention it.
    this.loaded.set(name, alias);
    checkAlias(alias);
    this.host.tree.caches.of(aliases).set(node, MadeFromTypes.ofType(alias, meanings));
    return alias;
  }

  private resolverAt(node: Expression): TypeResolver {
    const site = this.host.topScopeAt(node);
    return (name) => site.code.resolveDataType(name);
  }

  private hashOf(node: Expression): PuppetHash {
    const value = interpretLiteral(node, this.resolverAt(node));
    if (isHash(value)) return value;
    throw new PuppetError('type-mismatch', 'An Object or a TypeSet is defined by a hash.');
  }
}
