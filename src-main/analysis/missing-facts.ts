import type { Json } from '../../src-shared/catalog';
import type { Place } from '../../src-shared/diagnostic';
import type { Compilation, Problem } from '../compiler/model';
import { SourceFile } from '../language/span';
import { uniqueBy } from '../../src-shared/collections';

/** The condition that leads to a `fail` is seldom further above it than this. */
const LINES_ABOVE = 25;
const MAX_ERRORS = 30;
const FACT_READ = /\$\{?(?:::)?facts((?:\[\s*['"][\w.-]+['"]\s*\])+)|\bfact\(\s*['"]([\w.]+)['"]/g;

interface MissingFact {
  readonly name: string;
  readonly place: Place;
}

/** Facts that the code reads at or just before an error, and that the node does not have. Nearest first. */
export function missingFacts(
  compilation: Compilation,
  error = compilation.problems.find(({ severity }) => severity === 'error'),
  linesAbove = LINES_ABOVE,
): MissingFact[] {
  const { file, line, endLine = line } = error?.place ?? {};
  if (file === undefined || line === undefined || endLine === undefined || error?.code === 'syntax')
    return [];
  const isNear = ({ place }: MissingFact): boolean =>
    place.file === file &&
    place.line !== undefined &&
    place.line >= line - linesAbove &&
    place.line <= endLine;
  const reads = [...compilation.problems.flatMap(unsetTopVariable), ...absentFactReads(compilation, file)];
  const nearest = reads.filter(isNear).sort((a, b) => (b.place.line ?? 0) - (a.place.line ?? 0));
  return uniqueBy(nearest, ({ name }) => name);
}

/** Those of the first error, and those on the very lines of later ones, so that several can be set at once. */
export function allMissingFacts(compilation: Compilation): MissingFact[] {
  const errors = compilation.problems.filter(({ severity }) => severity === 'error').slice(0, MAX_ERRORS);
  return errors.flatMap((error, index) => missingFacts(compilation, error, index === 0 ? LINES_ABOVE : 0));
}

function unsetTopVariable({ detail, place }: Problem): MissingFact[] {
  const name = detail?.kind === 'unknown-variable' ? /^(?:::)?(\w+)$/.exec(detail.name)?.[1] : undefined;
  return name === undefined ? [] : [{ name, place }];
}

function absentFactReads({ tree, node, context }: Compilation, file: string): MissingFact[] {
  const source = new SourceFile(file, tree.readText(file) ?? '');
  const placed = (name: string, offset: number): MissingFact => ({
    name,
    place: { file, ...source.positionAt(offset) },
  });
  const structured = [...source.text.matchAll(FACT_READ)].flatMap(({ 1: keys, 2: dotted = '', index }) => {
    const path = keys?.match(/[\w.-]+/g) ?? dotted.split('.');
    return has(node.facts, path) ? [] : placed(path.join('.'), index);
  });
  const flat = [...source.text.matchAll(/\$\{?::(\w+)\b(?!::)/g)].flatMap(({ 1: name = '', index }) =>
    context.variable(`::${name}`) === undefined ? placed(name, index) : [],
  );
  return [...structured, ...flat];
}

function has(value: Json | undefined, [key, ...rest]: string[]): boolean {
  if (key === undefined) return value !== undefined;
  return typeof value === 'object' && value !== null && has(new Map(Object.entries(value)).get(key), rest);
}
