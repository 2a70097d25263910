/**
 * With rich data, a string in Ruby's binary encoding is written to the catalog as a Binary. Strings have no
 * encoding here, so such a one is known by its text and by its origins.
 */
import { type Json, type PuppetCatalog, refOf } from '../../../src-shared/catalog';
import { Binary, partsOf, Sensitive, toJson, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { inexactAt } from '../inexact';
import { type Compilation, isInCatalog, type Operation, type Origin } from '../model';

const textsIn = (value: Value): string[] =>
  [...partsOf(value)].flatMap((part) =>
    part instanceof Sensitive ? textsIn(part.value) : typeof part === 'string' ? part : [],
  );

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
    for (const assignment of resource.parameters.values()) {
      const suspects = textsIn(assignment.value).filter(mayBeBinary);
      if (suspects.length === 0) continue;
      const results = operationsBehind(assignment).flatMap(({ result }) => textsIn(result));
      const returned = new Set(results.filter((text) => ruby.binaryTexts.has(text)));
      if (returned.size === 0) continue;
      const certain = suspects.filter((text) => returned.has(text) && !literals.has(text));
      for (const text of certain) (resource.binaryStrings ??= new Set()).add(text);
      if (certain.length === suspects.length) continue;
      const span = assignment.span ?? evaluator.mainManifest;
      const what = 'This is made from a binary string of Ruby, and may be sent as a Binary';
      evaluator.unknown(inexactAt(span, what), null, top, span);
    }
}

function encoded(json: Json, texts: ReadonlySet<string>): Json {
  if (typeof json === 'string') return texts.has(json) ? toJson(new Binary(Buffer.from(json))) : json;
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map((item) => encoded(item, texts));
  return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, encoded(item, texts)]));
}

/** The last step in writing a catalog out. Until then they are text, so that they can be read, compared and masked. */
export function withBinaryStrings(catalog: PuppetCatalog, { resources }: Compilation): PuppetCatalog {
  const marked = new Map(
    resources.flatMap(({ ref, binaryStrings }) => (binaryStrings ? [[ref, binaryStrings] as const] : [])),
  );
  if (marked.size === 0) return catalog;
  return {
    ...catalog,
    resources: catalog.resources.map((written) => {
      const texts = marked.get(refOf(written));
      if (!texts || !written.parameters) return written;
      const parameters = Object.entries(written.parameters).map(([name, json]) => [
        name,
        encoded(json, texts),
      ]);
      return { ...written, parameters: Object.fromEntries(parameters) };
    }),
  };
}
