/** Reading a codebase's files before its Puppet version is known. Their faults are for the compile to report. */
import { parseFile } from '../../compiler/loading';
import { parseYaml, type Document } from '../../hiera';
import type { Program } from '../../language/ast';
import {
  PUPPET_3_GRAMMAR,
  PUPPET_7_GRAMMAR,
  SourceFile,
  walk,
  type ParseResult,
  type SyntaxNode,
} from '../../language';
import type { SourceTree } from '../../source';
import { attempt } from '../../storage/disk-errors';

export const syntaxErrorIn = (parsed: ParseResult | undefined): ParseResult['diagnostics'][0] | undefined =>
  parsed?.diagnostics.find(({ code }) => code === 'syntax');

/** In today's grammar, unless only Puppet 3's can read it. */
export function programIn(tree: SourceTree, path: string): Program | undefined {
  const modern = parseFile(tree, path, 'manifest', PUPPET_7_GRAMMAR);
  if (!syntaxErrorIn(modern)) return modern?.program;
  const old = parseFile(tree, path, 'manifest', PUPPET_3_GRAMMAR);
  return (syntaxErrorIn(old) ? modern : old)?.program;
}

/** `root` and all below it, in the order of the text. */
export function syntaxIn(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  walk(root, (node) => nodes.push(node));
  return nodes;
}

/** The name of the function that is called here, in either form. */
export function calledName(node: SyntaxNode): string | undefined {
  if (node.kind === 'method-call') return node.name.text;
  return node.kind === 'call' && node.callee.kind === 'word' ? node.callee.value : undefined;
}

export const literalText = (node: SyntaxNode | undefined): string | undefined =>
  node?.kind === 'string' || node?.kind === 'word' ? node.value : undefined;

/** A variable, a part of one under fixed keys, or a call of `fact`, in Hiera's dotted form. */
export function dottedRead(node: SyntaxNode): string | undefined {
  if (node.kind === 'variable') return node.name.replace(/^::/, '');
  const joined = (start: string | undefined, key: string | undefined): string | undefined =>
    start === undefined || key === undefined ? undefined : `${start}.${key}`;
  if (node.kind === 'access') {
    const key = literalText(node.keys[0]);
    return key === undefined ? undefined : joined(dottedRead(node.target), key);
  }
  if (node.kind === 'call' && calledName(node) === 'fact') return joined('facts', literalText(node.args[0]));
  return node.kind === 'interpolation' && node.parts.length === 1 && node.parts[0]?.kind === 'variable'
    ? dottedRead(node.parts[0])
    : undefined;
}

export const assignedName = (node: SyntaxNode): string | undefined =>
  node.kind === 'assignment' && node.target.kind === 'variable' ? node.target.name : undefined;

export function yamlIn(tree: SourceTree, path: string): Document | undefined {
  const text = tree.readText(path);
  return text === undefined ? undefined : attempt(() => parseYaml(new SourceFile(path, text)));
}

/** The fields of a JSON object. Anything else has none. */
export const fieldsOf = (json: unknown): Record<string, unknown> => Object(json) as Record<string, unknown>;

export const itemsOf = (json: unknown): unknown[] => (Array.isArray(json) ? json : []);

export const jsonIn = (tree: SourceTree, path: string): Record<string, unknown> =>
  fieldsOf(attempt((): unknown => JSON.parse(tree.readText(path)?.trim() ?? '{}')));
