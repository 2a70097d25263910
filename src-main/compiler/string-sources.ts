/** Which Ruby object a string would be in Puppet, where the code alone shows it. */
import type { Expression } from '../language/ast';
import { textOf } from '../language';
import type { Binding, Origin } from './origins';

/** Since version 4, Puppet's lexer freezes bare words and single-quoted strings. */
export type StringSource = 'frozen-literal' | Binding;

/** `inputs` are what was read while `node` was evaluated to `text`. */
export function sourceOfString(
  node: Expression,
  text: string,
  inputs: readonly Origin[],
): StringSource | undefined {
  if (node.kind === 'word' || (node.kind === 'string' && !textOf(node).startsWith('"')))
    return 'frozen-literal';
  if (node.kind !== 'variable') return undefined;
  const name = node.name.split('::').at(-1);
  return inputs.find(
    (input): input is Binding => input.origin === 'variable' && input.name === name && input.value === text,
  );
}

export function isFrozenString(source: StringSource | undefined): boolean {
  if (typeof source !== 'object') return source === 'frozen-literal';
  const { span, value, inputs } = source;
  if (!span || !('operator' in span) || typeof value !== 'string') return false;
  return isFrozenString(sourceOfString(span.value, value, inputs));
}
