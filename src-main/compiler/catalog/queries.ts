import type { Expression } from '../../language/ast';
import { fromJson, isArray, isNumeric, rubyToS, strictEquals, typeNameOf, type Value } from '../../values';
import { type Evaluator, withoutParentheses } from '../evaluation/evaluator';
import { failure } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { ExportedResource } from '../settings';
import { storedValue } from './as-stored';
import { withReferencesAsText } from './references';
import type { MutableResource } from './resource';

/** Puppet itself searches a node's own resources, and PuppetDB the other nodes' exports. Their rules differ. */
export interface Query {
  matches(resource: MutableResource): boolean;
  matchesExport(exported: ExportedResource): boolean;
}

const EVERYTHING: Query = { matches: () => true, matchesExport: () => true };

const OPERANDS = new Set<Expression['kind']>([
  'access',
  'variable',
  'boolean',
  'string',
  'interpolation',
  'integer',
  'float',
  'undef',
  'word',
]);

function operandOf(evaluator: Evaluator, scope: Scope, written: Expression): Value {
  const node = withoutParentheses(written);
  if (OPERANDS.has(node.kind) || evaluator.dialect.values === 'untyped')
    return evaluator.evaluate(node, scope);
  throw failure(
    node,
    'invalid-query',
    'A collector can only compare with a string, number, boolean, variable or reference.',
  );
}

function tagsIn(wanted: Value, node: Expression): string[] {
  return (isArray(wanted) ? wanted : [wanted]).map((tag) => {
    if (isNumeric(tag)) throw failure(node, 'invalid-query', 'A tag is a string; put this number in quotes.');
    return rubyToS(tag).toLowerCase();
  });
}

/** The server calls `downcase` on it before it asks PuppetDB. Puppet 3's undef is a symbol, which has that method. */
function requireOneTag({ dialect }: Evaluator, wanted: Value, node: Expression): void {
  if (typeof wanted === 'string' || (wanted === null && dialect.values === 'untyped')) return;
  const hint = isArray(wanted) ? " Join several comparisons with 'or'." : '';
  const message = `PuppetDB is asked for one tag at a time, as a String, and this is ${typeNameOf(wanted)}.${hint}`;
  throw failure(node, 'invalid-query', message);
}

/** PuppetDB compares whole values: case counts, and an array does not equal its member. */
function isStoredAs(exported: ExportedResource, name: string, wanted: Value): boolean {
  const { title, tags, parameters } = exported;
  if (name === 'tag') return tags.includes(rubyToS(wanted).toLowerCase());
  if (name === 'title') return title === wanted;
  const stored = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
  return stored !== undefined && strictEquals(fromJson(stored), fromJson(storedValue(name, wanted)));
}

/** Evaluates the values in a query now; the test that it gives runs again as resources are added. */
export function compileQuery(
  evaluator: Evaluator,
  scope: Scope,
  written: Expression | undefined,
  asksPuppetDb: boolean,
): Query {
  if (!written) return EVERYTHING;
  const node = withoutParentheses(written);
  if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
    const parts = [node.left, node.right].map((part) => compileQuery(evaluator, scope, part, asksPuppetDb));
    const holds = (test: (part: Query) => boolean): boolean =>
      node.operator === 'and' ? parts.every(test) : parts.some(test);
    return {
      matches: (resource) => holds((part) => part.matches(resource)),
      matchesExport: (exported) => holds((part) => part.matchesExport(exported)),
    };
  }
  if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) {
    throw failure(node, 'invalid-query', "A collector's query is made of ==, !=, and, or.");
  }
  const name = rubyToS(operandOf(evaluator, scope, node.left));
  const wanted = withReferencesAsText(operandOf(evaluator, scope, node.right));
  if (asksPuppetDb && name === 'tag') requireOneTag(evaluator, wanted, node.right);
  const wantsEqual = node.operator === '==';
  const matchesExport = (exported: ExportedResource): boolean =>
    isStoredAs(exported, name, wanted) === wantsEqual;
  if (name === 'tag' && wantsEqual) {
    const tags = tagsIn(wanted, node);
    return { matches: (resource) => tags.some((tag) => resource.isTagged(tag)), matchesExport };
  }
  const { queryFinds, queryEquals } = evaluator.rules;
  const read = ({ title, parameters }: MutableResource): Value =>
    name === 'title' ? title : withReferencesAsText(parameters.get(name)?.value ?? null);
  return {
    matches: (resource) =>
      wantsEqual ? queryFinds(read(resource), wanted) : !queryEquals(read(resource), wanted),
    matchesExport,
  };
}
