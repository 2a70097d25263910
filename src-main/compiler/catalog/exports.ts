/** Exported resources, between one node and another. */
import { someOf } from '../../../src-shared/fleet-wording';
import type { Collector } from '../../language/ast';
import { lineOf } from '../../language';
import { fromJson, Sensitive, toJson } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { operationOf } from '../evaluation/operations';
import type { Scope } from '../evaluation/scope';
import type { Compilation, Origin, Resource } from '../model';
import { NO_INPUTS } from '../origins';
import type { ExportedResource } from '../settings';
import { storedValue } from './as-stored';
import { assignmentOf } from './attributes';
import type { Query } from './queries';
import { MutableResource, catalogTypeName, type Declared } from './resource';
import { mergeTags } from './tags';
import { finalParameters } from './to-catalog';

/** Collectors get them from PuppetDB, and so as it stores them. */
export function exportsOf(
  { resources, node, dialect }: Compilation,
  secretsIn?: (resource: Resource, parameters: string[]) => ExportedResource['secrets'],
): ExportedResource[] {
  return resources
    .filter(({ exported, duplicateOf }) => exported && !duplicateOf)
    .map((resource) => {
      const { type, title, tags, declaration } = resource;
      const parameters = [...finalParameters(resource, dialect)].map(
        ([name, value]) =>
          [name, value instanceof Sensitive ? toJson(value) : storedValue(name, value)] as const,
      );
      const secrets = secretsIn?.(
        resource,
        parameters.map(([name]) => name),
      );
      const place = declaration.span && {
        file: declaration.span.source.path,
        line: lineOf(declaration.span),
      };
      return {
        node: node.name,
        type,
        title,
        tags: [...tags],
        parameters: Object.fromEntries(parameters),
        ...place,
        ...(secrets && { secrets }),
      };
    });
}

/** Adds the other nodes' exports that a collector asks for. */
export function importExports(
  evaluator: Evaluator,
  scope: Scope,
  type: Declared,
  query: Query,
  syntax: Collector,
): MutableResource[] {
  const { settings, node, catalog } = evaluator;
  const typeName = catalogTypeName(type);
  const markUnknown = (message: string): unknown =>
    evaluator.unknown({ kind: 'puppetdb', key: `${typeName} <<| |>>`, message }, null, scope, syntax);
  if (!settings.exports) {
    const message = `Other nodes may export ${typeName} resources that this collects. Only this node's own are included.`;
    markUnknown(message);
    return [];
  }
  const silent = settings.exportsMissingFrom?.filter((name) => name !== node.name) ?? [];
  if (silent.length > 0)
    markUnknown(
      `What ${someOf(silent)} would export is not known. Only a real node that compiles in full, with exports that settle, is collected from.`,
    );
  return settings.exports
    .filter((exported) => exported.type === typeName && exported.node !== node.name)
    .flatMap((exported) => {
      const resource = resourceFrom(exported, type, scope, syntax);
      const earlier = catalog.find(typeName, exported.title)?.declaration.exporter;
      // PuppetDB knows only the exporter's tags, not those of the classes that led to this collector.
      const { title, parameters, tags } = resource;
      if (!query({ title, parameters, isTagged: (tag) => tags.has(tag) }) || earlier?.node === exported.node)
        return [];
      if (evaluator.dialect.defaultsApply === 'at-declaration') resource.takeDefaults();
      catalog.add(resource);
      return [resource];
    });
}

function resourceFrom(
  exported: ExportedResource,
  type: Declared,
  scope: Scope,
  span: Collector,
): MutableResource {
  const { node, file, line, title, tags, parameters } = exported;
  const { resource: container, source } = scope;
  const exporter = { node, file, line };
  const inputsOf = (name: string): readonly Origin[] => {
    const secrets = exported.secrets?.[name];
    return secrets
      ? [operationOf({ kind: 'copies', args: [], given: NO_INPUTS, result: secrets, secrets })]
      : NO_INPUTS;
  };
  const declaration = {
    form: 'import',
    span,
    container,
    source,
    inputs: inputsOf(''),
    guard: undefined,
    exporter,
  } as const;
  const resource = new MutableResource(type, title, declaration, scope);
  mergeTags(resource.tags, tags);
  for (const [name, json] of Object.entries(parameters)) {
    resource.set(
      assignmentOf(name, fromJson(json), { cause: 'external', source, span, inputs: inputsOf(name) }),
    );
  }
  return resource;
}
