/** The Puppet code on an error's lines. */
import type { Place } from '../../../src-shared/diagnostic';
import { parseFile } from '../../compiler/loading';
import type { Compilation, Problem } from '../../compiler/model';
import { lineOf, placeOf, walk, type SyntaxNode } from '../../language';

export interface Site {
  readonly node: SyntaxNode;
  /** From the file's root to the parent. */
  readonly ancestors: readonly SyntaxNode[];
}

/** All that starts on the place's lines, parents first. Nothing, if the place is in data or Ruby. */
export function codeOnLines(
  { tree, dialect }: Compilation,
  { file = '', line = 1, endLine = line }: Place,
): Site[] {
  const language = file.endsWith('.epp') ? 'epp' : file.endsWith('.pp') && 'manifest';
  const program = language && parseFile(tree, file, language, dialect.grammar)?.program;
  if (!program) return [];
  const sites: Site[] = [];
  walk(program, (node, ancestors) => {
    const start = lineOf(node);
    if (start >= line && start <= endLine) sites.push({ node, ancestors: [...ancestors] });
  });
  return sites;
}

/** The call that is at exactly this place. */
export function callAt(compilation: Compilation, place: Place): Site | undefined {
  return codeOnLines(compilation, place).find(({ node }) => {
    const { line, column } = placeOf(node);
    return node.kind === 'call' && line === place.line && column === place.column;
  });
}

/** The variables that are read or declared here, or the name that a call is given first. */
function namesIn(node: SyntaxNode): string[] {
  if (node.kind === 'variable') return [node.name];
  const [first] = node.kind === 'call' || node.kind === 'method-call' ? node.args : [];
  if (first?.kind === 'string') return [first.value];
  return 'parameters' in node ? (node.parameters ?? []).map(({ name }) => name.text) : [];
}

/**
 * Tells whether an error speaks of a Hiera key, by the key's last word: the name of the parameter or variable
 * that its value usually goes to. An error about one parameter speaks only of the attribute that gives it.
 */
export function speaksOf(compilation: Compilation, error: Problem): (key: string) => boolean {
  const parameter = parameterOf(error);
  const isForAnother = (node: SyntaxNode): boolean =>
    parameter !== undefined && node.kind === 'attribute' && node.name.text !== parameter;
  const names = codeOnLines(compilation, error.place)
    .filter(({ ancestors }) => !ancestors.some(isForAnother))
    .flatMap(({ node }) => namesIn(node));
  const words = new Set([parameter, ...names.map(lastWordOf)]);
  return (key) => words.has(lastWordOf(key));
}

const parameterOf = (error: Problem): string | undefined =>
  'parameter' in error ? error.parameter : undefined;

const lastWordOf = (name: string): string => name.replace(/^.*\W/, '');
