import { closest } from 'fastest-levenshtein';
import { FailureError } from '../../../src-shared/failure';
import { parseReference } from '../../compiler/model';
import type { Analysis } from '../analyse';
import type { OrderNode } from '../../agent';
import { maskOf } from '../secrets/mask';

/** People type `File['/a']` as often as `File[/a]`. */
export const unquoted = (reference: string): string => reference.trim().replace(/\[(['"])(.*)\1\]$/s, '[$2]');

export function noSuchResource(reference: string, { graph, compilation, compiles }: Analysis): FailureError {
  const failure = (message: string): FailureError => new FailureError('no-such-resource', message);
  if (!parseReference(reference))
    return failure(`'${reference}' is not a reference. Write it as Type[title], such as File[/etc/hosts].`);
  const absent = `${reference} is not in the catalog of ${compilation.node.name}.`;
  if (compilation.findReference(reference)?.virtual)
    return failure(`${absent} It is virtual, and nothing realizes it.`);
  if (!compiles) return failure(`${absent} The compile has errors, so the catalog is partial.`);
  return failure(
    `${absent} The nearest is ${closest(
      reference,
      graph.nodes.map(({ ref }) => ref),
    )}.`,
  );
}

/** Also takes a reference as it is shown, with `‹secret 1›` in its title. */
export function asDeclared(reference: string, { compilation }: Analysis): string {
  return unquoted(reference.includes('‹secret ') ? maskOf(compilation).reveal(reference) : reference);
}

export function nodeNamed(reference: string, analysis: Analysis): OrderNode {
  const node = analysis.graph.findReference(asDeclared(reference, analysis));
  if (!node) throw noSuchResource(unquoted(reference), analysis);
  return node;
}
