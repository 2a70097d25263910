/**
 * With rich data, a string in Ruby's binary encoding is written to the catalog as a Binary. Strings have no
 * encoding here, so such a one is known by its text and by its origins.
 */
import { partsOf, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { inexactAt } from '../inexact';
import { isInCatalog, type Operation, type Origin } from '../model';

const textsIn = (value: Value): string[] => [...partsOf(value)].filter((part) => typeof part === 'string');

function operationsBehind(root: Origin): Operation[] {
  const found = new Set([root]);
  for (const origin of found) {
    if (origin.origin === 'operation') for (const each of [...origin.given, ...origin.read]) found.add(each);
    else if (origin.origin === 'variable' || origin.origin === 'assignment')
      for (const each of origin.inputs) found.add(each);
  }
  return [...found].filter((origin) => origin.origin === 'operation');
}

export function markBinaryStrings(evaluator: Evaluator): void {
  const { ruby, dialect, catalog, history, literals, top } = evaluator;
  if (ruby.binaryTexts.size === 0 || dialect.catalogValues !== 'rich') return;
  // Most string functions keep the encoding, and so does joining, if the binary string is first or is not ASCII.
  const derived = new Set<string>();
  const mayBeBinary = (text: string): boolean =>
    derived.has(text) ||
    [...ruby.binaryTexts].some((part) =>
      /\P{ASCII}/u.test(part) ? text.includes(part) : text.startsWith(part),
    );
  for (const { kind, args, result } of history.operations)
    if (kind === 'computes' && textsIn(args[0] ?? null).some(mayBeBinary)) {
      const given = partsOf(args);
      for (const text of textsIn(result)) if (!given.has(text)) derived.add(text);
    }

  for (const resource of catalog.resources.filter(isInCatalog))
    for (const [name, assignment] of resource.parameters) {
      const suspects = textsIn(assignment.value).filter(mayBeBinary);
      if (suspects.length === 0) continue;
      const results = operationsBehind(assignment).flatMap(({ result }) => textsIn(result));
      const returned = new Set(results.filter((text) => ruby.binaryTexts.has(text)));
      if (returned.size === 0) continue;
      const certain = suspects.filter((text) => returned.has(text) && !literals.has(text));
      (resource.binaryStrings ??= new Map()).set(name, new Set(certain));
      if (certain.length === suspects.length) continue;
      const span = assignment.span ?? evaluator.mainManifest;
      const what = 'This is made from a binary string of Ruby, and may be sent as a Binary';
      evaluator.unknown(inexactAt(span, what), null, top, span);
    }
}
