/** Types such as `Optional[Stdlib::Port]` and `Class['apt']`, worked out once for all compiles. */
import type { Access, Expression, TypeName } from '../../language/ast';
import type { Caches } from '../../source';
import { isType, MadeFromTypes, type Type, type Value } from '../../values';
import type { ValueRules } from '../dialects/value-rules';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';

interface Constant {
  /** The first mention of each, in the order of evaluation. */
  readonly names: ReadonlyMap<string, TypeName>;
  known?: { readonly rules: ValueRules; readonly type: MadeFromTypes<Type> | undefined };
}

/** Null for an expression that has more in it than literals and the names of types. */
const constantTypes = (): WeakMap<Access, Constant | null> => new WeakMap();

function isConstant(node: Expression, names: Map<string, TypeName>): boolean {
  const all = (nodes: readonly Expression[]): boolean => nodes.every((each) => isConstant(each, names));
  switch (node.kind) {
    case 'type-name':
      if (!names.has(node.name)) names.set(node.name, node);
      return true;
    case 'access':
      // Indexing anything else, such as File['/a']['mode'], may read the catalog.
      return node.target.kind === 'type-name' && all([node.target, ...node.keys]);
    case 'array':
      return all(node.elements);
    case 'hash':
      return node.entries.every(({ key, value }) => all([key, value]));
    default:
      return ['string', 'word', 'boolean', 'integer', 'float', 'regex', 'undef', 'default'].includes(
        node.kind,
      );
  }
}

function constantOf(node: Access, caches: Caches): Constant | null {
  const constants = caches.of(constantTypes);
  let constant = constants.get(node);
  if (constant === undefined) {
    const names = new Map<string, TypeName>();
    constants.set(node, (constant = isConstant(node, names) ? { names } : null));
  }
  return constant;
}

/** `evaluate` is skipped if the expression has given a type before, and its names still mean the same. */
export function rememberingType(
  evaluator: Evaluator,
  scope: Scope,
  node: Access,
  evaluate: () => Value,
): Value {
  const constant = constantOf(node, evaluator.tree.caches);
  if (!constant) return evaluate();
  const { rules } = evaluator;
  const resolve = (name: string): Type | undefined => {
    const mention = constant.names.get(name);
    const type = mention && evaluator.evaluate(mention, scope);
    return isType(type) ? type : undefined;
  };
  const { known } = constant;
  if (known?.rules === rules && known.type?.holdsFor(resolve)) return known.type.made;
  const value = evaluate();
  const meanings = new Map([...constant.names.keys()].map((name) => [name, resolve(name)]));
  if (isType(value)) constant.known = { rules, type: MadeFromTypes.ofType(value, meanings) };
  return value;
}
