/** Exported resources, between one node and another. */
import { someOf } from '../../../src-shared/fleet-wording';
import { listOf } from '../../../src-shared/wording';
import type { Collector } from '../../language/ast';
import { lineOf, placeOf } from '../../language';
import { fromJson, Sensitive } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { operationOf } from '../evaluation/operations';
import type { Scope } from '../evaluation/scope';
import type { Compilation, Origin, Resource } from '../model';
import { NO_INPUTS } from '../origins';
import type { ExportedResource } from '../settings';
import { storedParameters } from './as-stored';
import { assignmentOf } from './attributes';
import type { Query } from './queries';
import { MutableResource, catalogTypeName, type Declared } from './resource';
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
      const parameters = storedParameters(resource, dialect);
      const withheld = [...finalParameters(resource, dialect)].flatMap(([name, value]) =>
        value instanceof Sensitive ? name : [],
      );
      const secrets = secretsIn?.(resource, Object.keys(parameters));
      const place = declaration.span && {
        file: declaration.span.source.path,
        line: lineOf(declaration.span),
      };
      return {
        node: node.name,
        type,
        title,
        tags: [...tags],
        parameters,
        ...(withheld.length > 0 && { withheld }),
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
  const found = settings.exports.filter(
    (exported) =>
      exported.type === typeName &&
      exported.node !== node.name &&
      query.matchesExport(exported) &&
      catalog.find(typeName, exported.title)?.declaration.exporter?.node !== exported.node,
  );
  warnOfWithheld(evaluator, scope, found, syntax);
  return found.map((exported) => {
    const resource = resourceFrom(exported, type, scope, syntax);
    if (evaluator.dialect.defaultsApply === 'at-declaration') resource.takeDefaults();
    catalog.add(resource);
    return resource;
  });
}

function warnOfWithheld(
  evaluator: Evaluator,
  scope: Scope,
  found: readonly ExportedResource[],
  syntax: Collector,
): void {
  const isSupplied = (name: string): boolean =>
    syntax.attributes.some((each) => each.kind === 'attribute' && each.name.text === name);
  const lackedBy = ({ withheld = [] }: ExportedResource): string[] =>
    withheld.filter((name) => !isSupplied(name));
  const lacking = found.filter((exported) => lackedBy(exported).length > 0);
  if (lacking.length === 0) return;
  const names = [...new Set(lacking.flatMap(lackedBy))].map((name) => `'${name}'`);
  const exporters = [...new Set(lacking.map(({ node }) => node))];
  evaluator.warn(scope, {
    code: 'sensitive-export',
    message: `PuppetDB stores no Sensitive parameter, so what this collects from ${someOf(exporters)} lacks ${listOf(names)}.`,
    place: placeOf(syntax),
  });
}

/** Of the exporter's tags, it keeps only those in its `tag` parameter. */
function resourceFrom(
  exported: ExportedResource,
  type: Declared,
  scope: Scope,
  span: Collector,
): MutableResource {
  const { node, file, line, title, parameters } = exported;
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
  for (const [name, json] of Object.entries(parameters)) {
    resource.set(
      assignmentOf(name, fromJson(json), { cause: 'external', source, span, inputs: inputsOf(name) }),
    );
  }
  return resource;
}
