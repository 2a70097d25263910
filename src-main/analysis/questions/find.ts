import { closest } from 'fastest-levenshtein';
import { FailureError } from '../../../src-shared/failure';
import { parseReference } from '../../compiler/model';
import type { Analysis } from '../analyse';
import type { OrderNode } from '../../agent';
import { maskOf } from '../secrets/mask';
import { editorsOf, isMachinePath, managerOf } from './paths';

/** People type `File['/a']` as often as `File[/a]`. */
export const unquoted = (reference: string): string => reference.trim().replace(/\[(['"])(.*)\1\]$/s, '[$2]');

export function noSuchResource(reference: string, analysis: Analysis): FailureError {
  const { graph, compilation, compiles } = analysis;
  const failure = (message: string): FailureError => new FailureError('no-such-resource', message);
  if (isMachinePath(reference)) return noSuchResource(`File[${reference}]`, analysis);
  if (!parseReference(reference))
    return failure(
      `'${reference}' is not a reference or a path. Write it as Type[title], such as Package[ntp].`,
    );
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

/** By a reference, or by a path on the machine. */
export function findNode(reference: string, analysis: Analysis): OrderNode | undefined {
  const name = asDeclared(reference, analysis);
  if (!isMachinePath(name)) return analysis.graph.findReference(name);
  return managerOf(name, analysis)?.node ?? editorsOf(name, analysis)[0];
}

export function nodeNamed(reference: string, analysis: Analysis): OrderNode {
  const node = findNode(reference, analysis);
  if (!node) throw noSuchResource(unquoted(reference), analysis);
  return node;
}
