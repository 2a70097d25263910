/** Where code makes something secret, read from its syntax. This is for code that no compile at hand has run. */
import { walk, type SyntaxNode } from '../../language';
import type { Expression, ResourceBody } from '../../language/ast';
import { CONTENTS, hidesValue } from './in-source';
import { namesPassword } from './without-origins';

export const isSensitiveType = (node: SyntaxNode): boolean =>
  node.kind === 'type-name' && node.name === 'Sensitive';

/** The `x` of `Sensitive(x)` or `Sensitive.new(x)`. */
export function wrappedBy(node: SyntaxNode): Expression | undefined {
  if (node.kind === 'call') return isSensitiveType(node.callee) ? node.args[0] : undefined;
  return node.kind === 'method-call' && isSensitiveType(node.receiver) ? node.args[0] : undefined;
}

/** In lower case, or empty if only evaluation would tell. */
export function nameGivenBy(node: Expression | undefined): string {
  if (node?.kind === 'access') return nameGivenBy(node.target);
  const name =
    node?.kind === 'type-name'
      ? node.name
      : node?.kind === 'word' || node?.kind === 'string'
        ? node.value
        : '';
  return name.toLowerCase().replace(/^::/, '');
}

export const valuesOf = ({ attributes }: ResourceBody, names: readonly string[]): Expression[] =>
  attributes.flatMap((each) =>
    each.kind === 'attribute' && names.includes(each.name.text) ? each.value : [],
  );

function hiddenValuesOf(body: ResourceBody): Expression[] {
  const hides = body.attributes.some(
    (each) =>
      each.kind === 'attribute' && 'value' in each.value && hidesValue(each.name.text, each.value.value),
  );
  return hides ? valuesOf(body, [...CONTENTS, 'source']) : [];
}

/** Each `Sensitive(...)` and each hidden content. */
export function hidingPlacesIn(code: SyntaxNode): SyntaxNode[] {
  const places: SyntaxNode[] = [];
  walk(code, (node) => {
    if (wrappedBy(node)) places.push(node);
    if (node.kind === 'resource') places.push(...node.bodies.flatMap(hiddenValuesOf));
  });
  return places;
}

/** All the syntax that `places` are made from, by way of the assignments and parameter defaults in `code`. */
export function syntaxBehind(places: readonly SyntaxNode[], code: SyntaxNode): SyntaxNode[] {
  const assigned: [string, SyntaxNode][] = [];
  walk(code, (node) => {
    if (node.kind === 'assignment' && node.target.kind === 'variable')
      assigned.push([node.target.name, node.value]);
    if (node.kind !== 'class' && node.kind !== 'define') return;
    for (const { name, defaultValue } of node.parameters)
      if (defaultValue) assigned.push([name.text, defaultValue]);
  });
  const roots = new Set(places);
  const found: SyntaxNode[] = [];
  for (const root of roots) {
    walk(root, (node) => {
      found.push(node);
      if (node.kind !== 'variable') return;
      for (const [name, value] of assigned) if (name === node.name) roots.add(value);
    });
  }
  return found;
}

export const variablesAmong = (nodes: readonly SyntaxNode[]): Set<string> =>
  new Set(nodes.flatMap((node) => (node.kind === 'variable' ? node.name : [])));

/** The variables that `code` wraps or hides whole, and the passwords that go into a text that it does. */
export function secretVariablesIn(code: SyntaxNode): Set<string> {
  const places = hidingPlacesIn(code);
  const names = variablesAmong(places.map((place) => wrappedBy(place) ?? place));
  const aliases: [string, string][] = [];
  walk(code, (node) => {
    if (node.kind === 'assignment' && node.target.kind === 'variable' && node.value.kind === 'variable')
      aliases.push([node.target.name, node.value.name]);
  });
  for (const name of names) for (const [alias, original] of aliases) if (alias === name) names.add(original);
  for (const name of variablesAmong(syntaxBehind(places, code))) if (namesPassword(name)) names.add(name);
  return names;
}
