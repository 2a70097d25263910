import type { Json } from '../../../src-shared/catalog';
import type { Lack } from '../../../src-shared/diagnostic';
import { variableValueIn } from '../../compiler';
import type { Compilation, Problem } from '../../compiler/model';
import type { NodeInput } from '../../compiler/settings';
import { SourceFile } from '../../language/span';
import { dottedName, nodeVariable, STRUCTURED_READ, type NodeVariable } from '../node-variable';

/** Facts that the code reads at an error or in the lines above it, and that the node does not have. Nearest first. */
export function factsInCode(compilation: Compilation, error: Problem, linesAbove: number): Lack[] {
  const { file, line, endLine = line } = error.place;
  if (file === undefined || line === undefined || endLine === undefined) return [];
  const isNear = ({ place }: Lack): boolean =>
    place.file === file &&
    place.line !== undefined &&
    place.line >= line - linesAbove &&
    place.line <= endLine;
  const reads = [...compilation.problems.flatMap(unsetTopVariable), ...absentReads(compilation, file)];
  return reads.filter(isNear).sort((a, b) => (b.place.line ?? 0) - (a.place.line ?? 0));
}

/** One that is nearly the name of another variable is a slip, not a fact. */
function unsetTopVariable({ detail, place }: Problem): Lack[] {
  if (detail?.kind !== 'unknown-variable') return [];
  const isSlip = detail.suggestion !== undefined && !detail.name.startsWith('::');
  const variable = isSlip ? undefined : nodeVariable(detail.name.replace(/^::/, ''));
  return variable ? [{ ...variable, place }] : [];
}

function absentReads(compilation: Compilation, file: string): Lack[] {
  const { tree, node } = compilation;
  const text = tree.readText(file) ?? '';
  const source = new SourceFile(file, text);
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
  const lacking = (pattern: RegExp, isAbsent: (variable: NodeVariable) => boolean): Lack[] =>
    [...code.matchAll(pattern)].flatMap(({ 0: read, index }) => {
      const variable = nodeVariable(dottedName(read));
      return variable && isAbsent(variable)
        ? { ...variable, place: { file, ...source.positionAt(index) } }
        : [];
    });
  return [
    ...lacking(STRUCTURED_READ, (variable) => !nodeHas(node, variable)),
    ...lacking(/\$\{?::\w+\b(?!::)/g, ({ name }) => variableValueIn(compilation, `::${name}`) === undefined),
  ];
}

const nodeHas = ({ facts, trusted }: NodeInput, { kind, name }: NodeVariable): boolean =>
  kind === 'fact' ? has(facts, name.split('.')) : has(trusted, ['extensions', name]);

function has(value: Json | undefined, [key, ...rest]: string[]): boolean {
  if (key === undefined) return value !== undefined;
  return typeof value === 'object' && value !== null && has(new Map(Object.entries(value)).get(key), rest);
}
