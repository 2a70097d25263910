import { placeOf, type Span } from '../language';
import type { Unknown } from './model';

/** What marks a node incomplete where Puppet's exact result is out of reach. `what` must not quote a value. */
export function inexactAt(span: Span, what: string): Pick<Unknown, 'kind' | 'key' | 'message'> {
  const { file, line } = placeOf(span);
  const message = `${what}. Catwalk cannot follow that, so Puppet's result may differ.`;
  return { kind: 'inexact', key: `value at ${file}:${line}`, message };
}
