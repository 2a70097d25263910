/** Writes a compilation as the document that Puppet sends to an agent. */
import { createHash } from 'node:crypto';
import {
  PATTERN_TITLE,
  type CatalogOutline,
  type CatalogResource,
  type PuppetCatalog,
} from '../../../src-shared/catalog';
import { lineOf, textOf } from '../../language';
import {
  isArray,
  isHash,
  isRich,
  isTextList,
  PuppetHash,
  rubyToS,
  Sensitive,
  setField,
  toJson,
  type Value,
} from '../../values';
import type { Dialect } from '../dialects/dialect';
import { type Compilation, isInCatalog, type Resource, valueOf } from '../model';
import { isRelationshipParameter } from '../resource-types';
import { flatten, isReference, parseReference, referenceText, withReferencesAsText } from './references';
import { namevarOf, parseTitle } from './resource';
import { addTagIfValid } from './tags';

/** Puppet 3's undef is a symbol, which its JSON writer spells out. */
function withUndefAsText(value: Value): Value {
  if (isArray(value)) return value.map(withUndefAsText);
  if (isHash(value))
    return new PuppetHash(value.entries().map(([key, item]) => [key, withUndefAsText(item)]));
  return value ?? 'undef';
}

/** Puppet 3 turns references into text only outside hashes. Inside one they are written as empty resources. */
function withInnerReferencesAsData(value: Value, isInHash = false): Value {
  if (isArray(value)) return value.map((item) => withInnerReferencesAsData(item, isInHash));
  if (isHash(value))
    return new PuppetHash(value.entries().map(([key, item]) => [key, withInnerReferencesAsData(item, true)]));
  const parts = isInHash && isReference(value) && parseReference(referenceText(value));
  if (!parts) return value;
  const tags = new Set<string>();
  addTagIfValid(tags, parts.type);
  addTagIfValid(tags, parts.title);
  return PuppetHash.of({ ...parts, tags: [...tags], exported: false });
}

/** Puppet 3 does this each time that it copies a catalog, which is twice. */
const unwrapped = (value: Value): Value =>
  isArray(value) && value.length === 1 ? (value[0] ?? null) : value;

/** Before rich data, whatever JSON has no form for is sent as text. */
function withRichValuesAsText(value: Value, dialect: Dialect): Value {
  const inner = (part: Value): Value => withRichValuesAsText(part, dialect);
  if (isArray(value)) return value.map(inner);
  if (isHash(value)) return new PuppetHash(value.entries().map(([key, item]) => [rubyToS(key), inner(item)]));
  if (value instanceof Sensitive && dialect.catalogValues === 'plain-or-secret') return value;
  return isRich(value) ? dialect.operators.toText(value) : value;
}

function finalValue(name: string, value: Value, dialect: Dialect): Value {
  if (typeof value !== 'object') return value;
  const { catalogValues } = dialect;
  if (catalogValues !== 'loose' && isTextList(value)) return value;
  let result = value as Value;
  if (isArray(value)) {
    const flat = flatten(value);
    if (catalogValues !== 'loose' && isRelationshipParameter(name))
      result = flat.filter((item) => item !== null);
    else if (flat.some(isReference)) result = flat;
  }
  if (catalogValues === 'loose')
    return withReferencesAsText(withInnerReferencesAsData(withUndefAsText(unwrapped(unwrapped(result)))));
  result = withReferencesAsText(result);
  if (catalogValues === 'rich') return result;
  return result instanceof Sensitive
    ? new Sensitive(withRichValuesAsText(result.value, dialect))
    : withRichValuesAsText(result, dialect);
}

/**
 * The parameters that the agent receives: none is undef, references are text, `name` has become the
 * namevar, and the namevar is left out where it only repeats the title. Sensitive values stay wrapped.
 */
export function finalParameters(resource: Resource, dialect: Dialect): Map<string, Value> {
  const { nativeType, title, declaration } = resource;
  const namevar = namevarOf(nativeType);
  const parameters = new Map<string, Value>();
  parseTitle(nativeType, title).forEach((value, name) => parameters.set(name, value));
  resource.parameters.forEach(({ value }, name) => {
    const yieldsToName = name === namevar && name !== 'name' && valueOf(resource, 'name') !== null;
    if (value !== null && !yieldsToName)
      parameters.set(name === 'name' ? namevar : name, finalValue(name, value, dialect));
  });
  // A title that is no string differs from the name: a number, or Puppet's symbol for the two called main.
  const keepsName =
    typeof resource.titleValue !== 'string' || (declaration.form === 'built-in' && title === 'main');
  if (parameters.get(namevar) === title && !keepsName) parameters.delete(namevar);
  return parameters;
}

function kindOf({ nativeType, definition, declaration }: Resource): string {
  if (nativeType) return 'compilable_type';
  if (definition?.kind === 'define') return 'defined_type';
  return declaration.form === 'resource' || declaration.form === 'create_resources' ? 'class' : 'unknown';
}

function placeOf({
  declaration: { form, span, exporter },
}: Resource): Pick<CatalogResource, 'file' | 'line'> | undefined {
  if (exporter) return { file: exporter.file, line: exporter.line };
  const isPlaced = span && (form === 'resource' || form === 'create_resources');
  return isPlaced ? { file: span.source.path, line: lineOf(span) } : undefined;
}

/** A resource of the catalog with its final parameters. */
export interface Finished {
  readonly resource: Resource;
  readonly parameters: ReadonlyMap<string, Value>;
}

export const finishedIn = ({ resources, dialect }: Compilation): Finished[] =>
  resources
    .filter(isInCatalog)
    .map((resource) => ({ resource, parameters: finalParameters(resource, dialect) }));

export function toCatalogResource(
  { resource, parameters }: Finished,
  dialect: Dialect,
  write = toJson,
): CatalogResource {
  const { type, title, exported } = resource;
  const tags = [...resource.tags];
  const place = placeOf(resource);
  const written: CatalogResource = place
    ? { type, title, tags, file: place.file, line: place.line, exported }
    : { type, title, tags, exported };
  if (dialect.catalogFormat === 2) written.kind = kindOf(resource);
  const sensitive: string[] = [];
  parameters.forEach((value, name) => {
    if (value instanceof Sensitive) sensitive.push(name);
    const plain = value instanceof Sensitive ? value.value : value;
    if (plain !== null) setField((written.parameters ??= {}), name, write(plain));
  });
  if (sensitive.length > 0) written.sensitive_parameters = sensitive;
  return written;
}

/** Puppet draws one at random. Catwalk's is a function of its inputs, like the rest of the catalog. */
function uuidOf({ node, settings }: Compilation): string {
  const digest = createHash('sha1').update(`${node.name} ${settings.now} ${settings.seed}`).digest('hex');
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

const edgesOf = ({ containment }: Compilation): PuppetCatalog['edges'] =>
  containment
    .filter(({ container, member }) => isInCatalog(container) && isInCatalog(member))
    .map(({ container, member }) => ({ source: container.ref, target: member.ref }));

export function nodePatternOf({ resources }: Compilation): string | undefined {
  const { syntax } =
    resources.find(({ type, title }) => type === 'Node' && title.startsWith(PATTERN_TITLE))?.definition ?? {};
  return syntax?.kind === 'node' ? syntax.matches.map(textOf).join(', ') : undefined;
}

export const toOutline = (compilation: Compilation): CatalogOutline => ({
  resources: compilation.resources
    .filter(isInCatalog)
    .map((resource) => ({ type: resource.type, title: resource.title, ...placeOf(resource) })),
  edges: edgesOf(compilation),
  nodePattern: nodePatternOf(compilation),
});

/** Sensitive values are in the clear, as they are in Puppet's. After an error this gives the partial catalog. */
export function toCatalog(
  compilation: Compilation,
  finished: readonly Finished[] = finishedIn(compilation),
  write = toJson,
): PuppetCatalog {
  const { node, settings, dialect } = compilation;
  return {
    tags: [...compilation.tags],
    name: node.name,
    version: Math.floor(settings.now / 1000),
    code_id: null,
    catalog_uuid: uuidOf(compilation),
    catalog_format: dialect.catalogFormat,
    environment: settings.environment,
    resources: finished.map((each) => toCatalogResource(each, dialect, write)),
    edges: edgesOf(compilation),
    classes: [...compilation.classes],
  };
}
