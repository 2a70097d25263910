import { PUPPET_7_GRAMMAR, type Grammar } from '../../src-main/language/grammar';
import { parseEpp, parseManifest } from '../../src-main/language/parse';
import { SourceFile, textOf } from '../../src-main/language/span';
import { childrenOf, type SyntaxNode } from '../../src-main/language/walk';

export const parse = (text: string, grammar: Grammar = PUPPET_7_GRAMMAR) =>
  parseManifest(new SourceFile('site.pp', text), grammar);

export const parseTemplate = (text: string) => parseEpp(new SourceFile('a.epp', text), PUPPET_7_GRAMMAR);

/** A node as `(kind children...)`, with an operator in place of the kind and literals as their values. */
export function show(node: SyntaxNode): string {
  if (node.kind === 'string') return JSON.stringify(node.value);
  if (node.kind === 'render-text') return JSON.stringify(node.text);
  if (node.kind === 'variable') return `$${node.name}`;
  if (node.kind === 'type-name') return node.name;
  const children = childrenOf(node);
  if (children.length === 0) return textOf(node);
  const head = node.kind === 'attribute' ? node.name.text : 'operator' in node ? node.operator : node.kind;
  return `(${[head, ...children.map(show)].join(' ')})`;
}

/** The statements of code that must parse without complaint. */
export function shapeOf({ program, diagnostics }: ReturnType<typeof parse>) {
  if (diagnostics[0]) throw new Error(diagnostics[0].message);
  return program.body.statements.map(show).join(' ');
}
