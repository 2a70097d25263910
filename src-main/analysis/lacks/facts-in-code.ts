import type { Json } from '../../../src-shared/catalog';
import type { Lack } from '../../../src-shared/diagnostic';
import { variableValueIn } from '../../compiler';
import type { Compilation, Problem } from '../../compiler/model';
import type { NodeInput } from '../../compiler/settings';
import { placeOf, type SyntaxNode } from '../../language';
import { nodeVariable, type NodeVariable } from '../node-variable';
import { isUnsetRead, type UnsetRead } from '../unknown-names';
import { codeOnLines, type Site } from './code-at';

/** Facts that the code reads at an error or in the lines above it, and that the node does not have. Nearest first. */
export function factsInCode(compilation: Compilation, error: Problem, linesAbove: number): Lack[] {
  const { file, line, endLine = line } = error.place;
  if (file === undefined || line === undefined || endLine === undefined) return [];
  const isNear = ({ place }: Lack): boolean =>
    place.file === file &&
    place.line !== undefined &&
    place.line >= line - linesAbove &&
    place.line <= endLine;
  const code = codeOnLines(compilation, { file, line: line - linesAbove, endLine });
  const reads = [
    ...compilation.problems.filter(isUnsetRead).flatMap(unsetTopVariable),
    ...code.flatMap((site) => absentPart(site, compilation)),
    ...code.flatMap((site) => absentTopVariable(site, compilation)),
  ];
  return reads.filter(isNear).sort((a, b) => (b.place.line ?? 0) - (a.place.line ?? 0));
}

/** One that is nearly the name of another variable is a slip, not a fact. */
function unsetTopVariable({ name, suggestion, place }: Problem & UnsetRead): Lack[] {
  const isSlip = suggestion !== undefined && !name.startsWith('::');
  const variable = isSlip ? undefined : nodeVariable(name.replace(/^::/, ''));
  return variable ? [{ ...variable, place }] : [];
}

/** A variable in a string starts at its `${`. */
function lackAt({ kind, source, start }: SyntaxNode, variable: NodeVariable): Lack {
  const { file, line, column } = placeOf({
    source,
    start: kind !== 'call' && source.text.endsWith('${', start) ? start - 2 : start,
    end: start,
  });
  return { ...variable, place: { file, line, column } };
}

/** The names that lead into `$facts` or `$trusted`, starting with that variable's own. */
export function pathOf(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.kind === 'variable') {
    const name = node.name.replace(/^::/, '');
    return name === 'facts' || name === 'trusted' ? [name] : undefined;
  }
  if (node?.kind !== 'access') return undefined;
  const [key, ...more] = node.keys;
  const path = pathOf(node.target);
  return path && (key?.kind === 'string' || key?.kind === 'word') && more.length === 0
    ? [...path, key.value]
    : undefined;
}

/** A read such as `$facts['os']['family']` or `fact('os.family')`, in Hiera's dotted form. */
function structuredRead({ node, ancestors }: Site): string | undefined {
  if (node.kind === 'call' && node.callee.kind === 'word' && node.callee.value === 'fact')
    return node.args[0]?.kind === 'string' ? `facts.${node.args[0].value}` : undefined;
  const isWhole = node.kind === 'access' && !pathOf(ancestors.at(-1));
  return isWhole ? pathOf(node)?.join('.') : undefined;
}

function absentPart(site: Site, { node }: Compilation): Lack[] {
  const variable = nodeVariable(structuredRead(site) ?? '');
  return variable && !nodeHas(node, variable) ? [lackAt(site.node, variable)] : [];
}

function absentTopVariable({ node }: Site, compilation: Compilation): Lack[] {
  if (node.kind !== 'variable' || !node.name.startsWith('::')) return [];
  const variable = nodeVariable(node.name.slice('::'.length));
  return variable && variableValueIn(compilation, node.name) === undefined ? [lackAt(node, variable)] : [];
}

const nodeHas = ({ facts, trusted }: NodeInput, { kind, name }: NodeVariable): boolean =>
  kind === 'fact' ? has(facts, name.split('.')) : has(trusted, ['extensions', name]);

function has(value: Json | undefined, [key, ...rest]: string[]): boolean {
  if (key === undefined) return value !== undefined;
  return typeof value === 'object' && value !== null && has(new Map(Object.entries(value)).get(key), rest);
}
