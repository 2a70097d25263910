/** The lists that completion chooses from. */
import type { Json } from '../../../../src-shared/catalog';
import type { Completion } from '../../../../src-shared/editor';
import { builtinNames, coreTypes, findBuiltin } from '../../../compiler/builtins';
import type { Compilation } from '../../../compiler/model';
import { childOf, filesBelow } from '../../../source';
import {
  capitalizeSegments,
  CORE_TYPES,
  excerpt,
  fromJson,
  isHash,
  nameOfType,
  type PuppetHash,
  type Value,
} from '../../../values';
import { dataTypeDocumentation } from '../data-types';
import {
  allDefinitions,
  findDefinition,
  LEGACY_RUBY_FUNCTIONS,
  mainManifests,
  RUBY_FUNCTIONS,
  RUBY_TYPES,
  type NamedDefinition,
} from '../definitions';
import { attributesOf, parameterNotesOf, summaryFor } from '../documentation';
import type { ArgumentRole } from '../mentions/calls';
import { qualifierOf, type Owner } from '../mentions/mention';
import type { NodeCompile } from '../navigation';
import { chainOf, declarationsOf, type Declaration, type Scope } from '../scopes';
import { lineageOf } from '../symbols';
import { languageOf, type Workspace } from '../workspace';

type Facts = Readonly<Record<string, Json>>;

/** What is known of the chosen node. Each is worked out only where it is needed. */
export interface NodeKnowledge {
  readonly facts: () => Promise<Facts>;
  readonly compilation: NodeCompile;
}

const PROVIDED_VARIABLES = ['facts', 'trusted', 'title', 'name', 'module_name', 'environment'];

function defined(
  workspace: Workspace,
  kind: NamedDefinition['kind'],
  shownAs: Completion['kind'],
): Completion[] {
  return allDefinitions(workspace)
    .filter((definition) => definition.kind === kind)
    .map((definition) => ({ label: definition.name, kind: shownAs, documentation: summaryFor(definition) }));
}

export const classes = (workspace: Workspace): Completion[] => defined(workspace, 'class', 'class');

export function resourceTypes(workspace: Workspace): Completion[] {
  const { settings, library } = workspace;
  const core = coreTypes({ puppet: settings.puppet, bundled: settings.bundledTypes });
  return [
    ...[...core.values()].map(({ name, doc }): Completion => ({
      label: name,
      kind: 'define',
      documentation: doc,
    })),
    ...defined(workspace, 'define', 'define'),
    ...[...library.rubyNames(RUBY_TYPES)].map((label): Completion => ({ label, kind: 'define' })),
  ].map((item) => ({ ...item, detail: 'resource type' }));
}

export function typeNames(workspace: Workspace): Completion[] {
  const dataTypes = CORE_TYPES.map(nameOfType).flatMap((label): Completion[] => {
    const known = dataTypeDocumentation(workspace.dialect, label);
    return known ? [{ label, kind: 'type', detail: known.form, documentation: known.summary }] : [];
  });
  return [
    ...dataTypes,
    { label: 'Class', kind: 'class' },
    ...resourceTypes(workspace).map((item) => ({ ...item, label: capitalizeSegments(item.label) })),
    ...defined(workspace, 'type-alias', 'type'),
  ];
}

export const keywords = ({ dialect }: Workspace): Completion[] =>
  ['if', 'elsif', 'else', 'unless', 'case', 'class', 'define', 'node', 'function']
    .filter((word) => dialect.grammar.keywords.has(word))
    .map((label) => ({ label, kind: 'keyword' }));

export function functions(workspace: Workspace): Completion[] {
  const { dialect, library } = workspace;
  const builtins = [...builtinNames(dialect)].map((label): Completion => {
    const { doc, overloads = [] } = findBuiltin(label, dialect) ?? {};
    return { label, kind: 'function', detail: overloads[0]?.signature, documentation: doc };
  });
  const namespaced = workspace.paths().flatMap((path) => path.split(`${RUBY_FUNCTIONS}/`).slice(1));
  const inRuby = [
    ...namespaced.map((path) => path.replace(/\.rb$/, '').replaceAll('/', '::')),
    ...library.rubyNames(LEGACY_RUBY_FUNCTIONS),
  ];
  return [
    ...builtins,
    ...defined(workspace, 'function', 'function'),
    ...inRuby.map((label): Completion => ({ label, kind: 'function' })),
  ];
}

export function attributes(
  workspace: Workspace,
  owners: readonly Owner[],
  given: readonly string[],
): Completion[] {
  return owners
    .flatMap((owner) => attributesOf(workspace, owner))
    .filter(({ name }) => !given.includes(name))
    .sort((one, other) => Number(other.isRequired ?? false) - Number(one.isRequired ?? false))
    .map(({ name, type, doc, isRequired }) => ({
      label: name,
      kind: 'parameter',
      insert: `${name} => `,
      detail: [type, isRequired && 'no default'].filter(Boolean).join(', '),
      documentation: doc,
    }));
}

export function attributeValues(workspace: Workspace, owners: readonly Owner[], name: string): Completion[] {
  const attribute = owners
    .flatMap((owner) => attributesOf(workspace, owner))
    .find((each) => each.name === name);
  return (attribute?.values ?? []).map((label) => ({ label, kind: 'value' }));
}

/** `typed` begins with `$` except just inside `${`. */
export function variables(
  workspace: Workspace,
  scope: Scope,
  offset: number,
  typed: string,
  facts: Facts,
): Completion[] {
  const sigil = typed.startsWith('$') ? '$' : '';
  const written = typed.slice(sigil.length);
  const prefix = written.slice(0, written.lastIndexOf(':') + 1);
  const toItem = ({ name, parameter }: Pick<Declaration, 'name' | 'parameter'>): Completion => ({
    label: sigil + prefix + name,
    kind: parameter ? 'parameter' : 'variable',
  });
  const inClass = (definition: Scope['node']): Declaration[] =>
    lineageOf(workspace, definition?.kind === 'class' ? definition : undefined).flatMap(declarationsOf);

  const className = qualifierOf(written);
  if (className !== '') {
    const deeper = classes(workspace).map((item) => ({ ...item, label: `${sigil}${item.label}::` }));
    return [...inClass(findDefinition(workspace, 'class', className)).map(toItem), ...deeper];
  }
  const chain = prefix === '' ? chainOf(scope) : [];
  const local = chain
    .flatMap(({ declarations }) => declarations)
    .filter(({ visibleFrom }) => visibleFrom <= offset);
  const own = chain.at(-1)?.node;
  const fromParents = own?.kind === 'class' ? lineageOf(workspace, own).slice(1).flatMap(declarationsOf) : [];
  const top = mainManifests(workspace).flatMap((path) => {
    const program =
      path === own?.source.path && own.kind === 'program' ? undefined : workspace.parse(path)?.program;
    return program ? declarationsOf(program) : [];
  });
  return [
    ...[...local, ...fromParents, ...top].map(toItem),
    ...PROVIDED_VARIABLES.map((name) => toItem({ name, parameter: undefined })),
    ...factsBelow(facts, []).map((fact) => ({ ...fact, label: sigil + prefix + fact.label })),
  ];
}

const factsIn = (hash: PuppetHash): [string, Value][] =>
  [...hash].map(([key, value]) => [String(key), value]);

const toFact = ([label, value]: [string, Value]): Completion => ({
  label,
  kind: 'fact',
  detail: isHash(value) ? '{…}' : excerpt(value),
});

export function factsBelow(facts: Facts, keys: readonly string[]): Completion[] {
  const value = keys.reduce<Value>(
    (outer, key) => (isHash(outer) ? (outer.get(key) ?? null) : null),
    fromJson(facts),
  );
  return isHash(value) ? factsIn(value).map(toFact) : [];
}

export function dottedFacts(facts: Facts): Completion[] {
  const below = (prefix: string, value: Value): [string, Value][] =>
    isHash(value)
      ? factsIn(value).flatMap(([key, inner]) => [[prefix + key, inner], ...below(`${prefix}${key}.`, inner)])
      : [];
  return below('', fromJson(facts)).map(toFact);
}

/** Those on the chosen node first, then those that are written out anywhere. */
export function titles(
  workspace: Workspace,
  type: string,
  compilation: Compilation | undefined,
): Completion[] {
  const onNode = (compilation?.resources ?? [])
    .filter((resource) => resource.type.toLowerCase() === type)
    .map(({ title }): Completion => ({ label: title, kind: 'resource', detail: 'on this node' }));
  const written = workspace
    .filesWith(type)
    .flatMap(({ mentions }) => mentions)
    .filter(
      ({ target, defines }) =>
        defines && target.kind === 'resource' && target.type === type && !target.name.includes('$'),
    )
    .map(({ target }): Completion => ({ label: target.name, kind: 'resource' }));
  return [...onNode, ...written];
}

export function moduleFiles(
  { tree, modules }: Workspace,
  folder: 'files' | 'templates',
  prefix = '',
): Completion[] {
  return modules.all().flatMap(({ name, path }) => {
    const root = childOf(path, folder);
    return filesBelow(tree, root).map((file): Completion => ({
      label: prefix + name + file.slice(root.length),
      kind: 'file',
    }));
  });
}

function dataKeys(workspace: Workspace): Completion[] {
  return workspace
    .paths()
    .flatMap((path) => (languageOf(path) === 'data' && workspace.file(path)?.mentions) || [])
    .filter(({ target, defines }) => defines && target.kind === 'key')
    .map(({ target }) => ({ label: target.name, kind: 'key' }));
}

export function classParameterKeys(workspace: Workspace): Completion[] {
  return allDefinitions(workspace)
    .filter(({ kind }) => kind === 'class')
    .flatMap((definition) =>
      parameterNotesOf(definition).map(({ name, type, doc }): Completion => {
        const label = `${definition.name}::${name}`;
        return { label, kind: 'key', insert: `${label}: `, detail: type, documentation: doc };
      }),
    );
}

export function forRole(workspace: Workspace, { names }: ArgumentRole): Completion[] {
  switch (names) {
    case 'class':
      return classes(workspace);
    case 'type':
      return resourceTypes(workspace);
    case 'key':
      return dataKeys(workspace);
    case 'files':
    case 'templates':
      return moduleFiles(workspace, names);
    default:
      return [];
  }
}
