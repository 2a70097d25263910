import type { Expression, Word } from '../../../language/ast';
import { spanOver, type SyntaxNode } from '../../../language';

/** A call in either notation. The receiver of `a.f(b)` is its first argument. */
export interface NamedCall {
  readonly name: Word;
  readonly args: readonly Expression[];
}

export function callOf(node: SyntaxNode | undefined): NamedCall | undefined {
  if (node?.kind === 'method-call') return { name: node.name, args: [node.receiver, ...node.args] };
  if (node?.kind !== 'call' || node.callee.kind !== 'word') return undefined;
  return { name: { ...spanOver(node.callee), text: node.callee.value }, args: node.args };
}

export interface ArgumentRole {
  readonly names: 'class' | 'type' | 'key' | 'variable' | 'files' | 'templates' | 'erb';
  /** Otherwise only the first argument names something. */
  readonly takesSeveral: boolean;
}

const roles = (
  names: ArgumentRole['names'],
  takesSeveral: boolean,
  ...functions: string[]
): [string, ArgumentRole][] => functions.map((name) => [name, { names, takesSeveral }]);

/** The functions whose arguments name something else. */
export const ARGUMENT_ROLES: ReadonlyMap<string, ArgumentRole> = new Map([
  ...roles('class', true, 'include', 'contain', 'require'),
  ...roles('type', false, 'create_resources', 'ensure_resource', 'ensure_resources'),
  ...roles('key', false, 'lookup', 'hiera', 'hiera_array', 'hiera_hash', 'hiera_include'),
  ...roles('variable', false, 'getvar'),
  ...roles('files', true, 'file', 'binary_file', 'find_file'),
  ...roles('templates', true, 'template', 'find_template'),
  ...roles('templates', false, 'epp', 'stdlib::deferrable_epp'),
  ...roles('erb', true, 'inline_template'),
]);
