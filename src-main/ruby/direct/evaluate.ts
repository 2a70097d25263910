/** What each kind of node in Prism's tree does. Any other is declined when it is reached. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { once } from '../../../src-shared/once';
import { isTruthy, PuppetHash, PuppetRegexp, type Value } from '../../values';
import { assign, assignParts, evaluateAll, evaluateCall } from './calls';
import { type Frame, Jump, until } from './frame';
import { hasMethod, isKnownConstant, send } from './methods/table';
import {
  asKey,
  classOf,
  Constant,
  decline,
  equal,
  isA,
  Range,
  RubyObject,
  RubySymbol,
  SENSITIVE,
  toS,
} from './objects';
import { everydayPattern, patternOf, search } from './patterns';
import { HostFailure } from './run';

type Evaluate = (node: Ruby.Node, frame: Frame) => Value;

const on = <Kind extends Ruby.Node>(
  kind: new (...fields: never[]) => Kind,
  evaluate: (node: Kind, frame: Frame) => Value,
): [unknown, Evaluate] => [kind, evaluate as Evaluate];

const sendTo = (receiver: Value, name: string, args: readonly Value[], frame: Frame): Value =>
  send(frame.run, frame.activation, { receiver, name, args });

/** `A::B`, or undefined where the path starts with anything but a name. */
export function constantName(node: Ruby.Node | null): string | undefined {
  if (node instanceof Ruby.ConstantReadNode) return node.name;
  if (!(node instanceof Ruby.ConstantPathNode)) return undefined;
  const parent = node.parent && constantName(node.parent);
  return parent === undefined ? undefined : `${parent === null ? '' : `${parent}::`}${node.name}`;
}

function constant(node: Ruby.Node | null): Constant {
  const name = constantName(node) ?? '';
  return isKnownConstant(name) ? new Constant(name) : decline(`the constant ${name}`);
}

type RegexpNode = Ruby.RegularExpressionNode | Ruby.InterpolatedRegularExpressionNode;

/** Undefined if it has any but `i` and `m`. */
function optionsOf(node: RegexpNode): string | undefined {
  const hasEncoding = node.isEucJp() || node.isAscii8bit() || node.isWindows31j() || node.isUtf8();
  if (hasEncoding || node.isExtended() || node.isOnce()) return undefined;
  return `${node.isIgnoreCase() ? 'i' : ''}${node.isMultiLine() ? 'm' : ''}`;
}

const literalPatterns = new WeakMap<Ruby.Node, PuppetRegexp | undefined>();

export function literalPattern(node: Ruby.RegularExpressionNode): PuppetRegexp | undefined {
  if (!literalPatterns.has(node)) {
    const options = optionsOf(node);
    literalPatterns.set(
      node,
      options === undefined ? undefined : everydayPattern(node.unescaped.value, options),
    );
  }
  return literalPatterns.get(node);
}

function interpolated(parts: readonly Ruby.Node[], frame: Frame): string {
  const text = parts.reduce((before, part) => before + toS(frame.evaluate(part)), '');
  frame.run.spend(text.length >>> 6);
  return text;
}

function hashOf({ elements }: Ruby.HashNode | Ruby.KeywordHashNode, frame: Frame): Value {
  const hash = new PuppetHash();
  for (const element of elements) {
    if (!(element instanceof Ruby.AssocNode)) decline('a double splat');
    const key = asKey(frame.evaluate(element.key));
    // Ruby's parser moves a literal key that is written twice.
    if (hash.has(key)) decline('a repeated key');
    hash.set(key, frame.evaluate(element.value));
  }
  return frame.run.own(hash);
}

function rangeOf(node: Ruby.RangeNode, frame: Frame): Value {
  const [first, last] = [frame.evaluate(node.left), frame.evaluate(node.right)];
  if (typeof first !== 'bigint' || typeof last !== 'bigint') decline('a range of what is no integer');
  return new Range(first, last, node.isExcludeEnd());
}

/** Ruby's `pattern === subject`. */
function selects(pattern: Value, subject: Value, frame: Frame): boolean {
  if (pattern instanceof Constant) return isA(subject, pattern);
  if (pattern instanceof PuppetRegexp && !(subject instanceof RubyObject))
    return search(pattern, typeof subject === 'string' ? subject : null, frame.activation) !== null;
  const hasOwnRule = ['Type', 'Regexp', SENSITIVE].includes(classOf(pattern));
  if (hasOwnRule || (pattern instanceof RubyObject && !(pattern instanceof RubySymbol))) decline('===');
  return equal(pattern, subject);
}

function evaluateCase({ predicate, conditions, elseClause }: Ruby.CaseNode, frame: Frame): Value {
  const subject = frame.evaluate(predicate);
  const applies = (node: Ruby.Node): boolean =>
    predicate ? selects(frame.evaluate(node), subject, frame) : isTruthy(frame.evaluate(node));
  const chosen = conditions.find((when) => when instanceof Ruby.WhenNode && when.conditions.some(applies));
  return frame.evaluate(chosen instanceof Ruby.WhenNode ? chosen.statements : elseClause);
}

/** No exception is ever raised here, since whatever would raise one is declined. */
function evaluateBegin(
  { statements, rescueClause, elseClause, ensureClause }: Ruby.BeginNode,
  frame: Frame,
): Value {
  if (elseClause || ensureClause) decline('else or ensure');
  try {
    return frame.evaluate(statements);
  } catch (thrown) {
    if (rescueClause && thrown instanceof HostFailure) decline('an error that may be rescued');
    throw thrown;
  }
}

function evaluateFor({ index, collection, statements }: Ruby.ForNode, frame: Frame): Value {
  const block = (item: Value = null): Value => {
    frame.run.spend(1);
    assign(index, item, frame);
    return until('next', () => frame.evaluate(statements));
  };
  const message = { receiver: frame.evaluate(collection), name: 'each', args: [], block };
  return until('break', () => send(frame.run, frame.activation, message));
}

function evaluateDefined({ value }: Ruby.DefinedNode, frame: Frame): Value {
  if (value instanceof Ruby.InstanceVariableReadNode)
    return frame.instanceVariables.has(value.name) ? 'instance-variable' : null;
  const isPlainCall = value instanceof Ruby.CallNode && value.receiver && !value.arguments_ && !value.block;
  return isPlainCall && hasMethod(constant(value.receiver), value.name) ? 'method' : decline('defined?');
}

function jump(kind: Jump['kind'], given: Ruby.ArgumentsNode | null, frame: Frame): never {
  const [first = null, ...more] = given?.arguments_ ?? [];
  throw more.length > 0 ? decline('a jump with several values') : new Jump(kind, frame.evaluate(first));
}

function set(variables: Map<string, Value>, name: string, value: Value): Value {
  variables.set(name, value);
  return value;
}

function orElse(value: Value | undefined = null, otherwise: () => Value): Value {
  return isTruthy(value) ? value : otherwise();
}

function indexOrWrite(node: Ruby.IndexOrWriteNode, frame: Frame): Value {
  if (node.block) decline('an index with a block');
  const [receiver, keys] = [frame.evaluate(node.receiver), evaluateAll(node.arguments_?.arguments_, frame)];
  return orElse(sendTo(receiver, '[]', keys, frame), () =>
    sendTo(receiver, '[]=', [...keys, frame.evaluate(node.value)], frame),
  );
}

const literals = (): [unknown, Evaluate][] => [
  on(Ruby.NilNode, () => null),
  on(Ruby.TrueNode, () => true),
  on(Ruby.FalseNode, () => false),
  on(Ruby.IntegerNode, ({ value }) =>
    Math.abs(Number(value)) < 2 ** 31 ? BigInt(value) : decline('a large integer'),
  ),
  on(Ruby.FloatNode, ({ value }) => (Number.isFinite(value) ? value : decline('a large float'))),
  on(Ruby.StringNode, ({ unescaped }) => unescaped.value),
  on(Ruby.SymbolNode, ({ unescaped }) => new RubySymbol(unescaped.value)),
  on(Ruby.InterpolatedStringNode, ({ parts }, frame) => interpolated(parts, frame)),
  on(Ruby.EmbeddedStatementsNode, ({ statements }, frame) => frame.evaluate(statements)),
  on(Ruby.RegularExpressionNode, (node) => literalPattern(node) ?? decline('an unusual regular expression')),
  on(Ruby.InterpolatedRegularExpressionNode, (node, frame) =>
    patternOf(interpolated(node.parts, frame), optionsOf(node) ?? decline('unusual options')),
  ),
  on(Ruby.ArrayNode, ({ elements }, frame) => frame.run.own(evaluateAll(elements, frame))),
  on(Ruby.HashNode, hashOf),
  on(Ruby.KeywordHashNode, hashOf),
  on(Ruby.RangeNode, rangeOf),
  on(Ruby.ConstantReadNode, constant),
  on(Ruby.ConstantPathNode, constant),
  on(Ruby.SelfNode, (_, { activation }) => activation.self),
];

const variables = (): [unknown, Evaluate][] => [
  on(Ruby.LocalVariableReadNode, ({ name, depth }, frame) => frame.localsAt(depth).get(name) ?? null),
  on(Ruby.LocalVariableWriteNode, ({ name, depth, value }, frame) =>
    set(frame.localsAt(depth), name, frame.evaluate(value)),
  ),
  on(Ruby.LocalVariableOrWriteNode, ({ name, depth, value }, frame) =>
    orElse(frame.localsAt(depth).get(name), () => set(frame.localsAt(depth), name, frame.evaluate(value))),
  ),
  on(Ruby.LocalVariableOperatorWriteNode, ({ name, depth, binaryOperator, value }, frame) => {
    const locals = frame.localsAt(depth);
    return set(
      locals,
      name,
      sendTo(locals.get(name) ?? null, binaryOperator, [frame.evaluate(value)], frame),
    );
  }),
  on(Ruby.InstanceVariableReadNode, ({ name }, frame) => frame.instanceVariables.get(name) ?? null),
  on(Ruby.InstanceVariableWriteNode, ({ name, value }, frame) =>
    set(frame.instanceVariables, name, frame.evaluate(value)),
  ),
  on(Ruby.InstanceVariableOrWriteNode, ({ name, value }, frame) =>
    orElse(frame.instanceVariables.get(name), () =>
      set(frame.instanceVariables, name, frame.evaluate(value)),
    ),
  ),
  on(Ruby.MultiWriteNode, (node, frame) => {
    const value = frame.evaluate(node.value);
    assignParts(node, value, frame);
    return value;
  }),
  on(Ruby.IndexOrWriteNode, indexOrWrite),
  on(Ruby.NumberedReferenceReadNode, ({ number }, { activation: { lastMatch } }) =>
    lastMatch === undefined || number < 1 ? decline('the last match') : (lastMatch?.captures[number] ?? null),
  ),
];

const control = (): [unknown, Evaluate][] => [
  on(Ruby.StatementsNode, ({ body }, frame) => {
    let result: Value = null;
    for (const statement of body) result = frame.evaluate(statement);
    return result;
  }),
  on(Ruby.ParenthesesNode, ({ body }, frame) => frame.evaluate(body)),
  on(Ruby.CallNode, evaluateCall),
  on(Ruby.IfNode, ({ predicate, statements, subsequent }, frame) =>
    frame.evaluate(isTruthy(frame.evaluate(predicate)) ? statements : subsequent),
  ),
  on(Ruby.UnlessNode, ({ predicate, statements, elseClause }, frame) =>
    frame.evaluate(isTruthy(frame.evaluate(predicate)) ? elseClause : statements),
  ),
  on(Ruby.ElseNode, ({ statements }, frame) => frame.evaluate(statements)),
  on(Ruby.AndNode, ({ left, right }, frame) => {
    const value = frame.evaluate(left);
    return isTruthy(value) ? frame.evaluate(right) : value;
  }),
  on(Ruby.OrNode, ({ left, right }, frame) => orElse(frame.evaluate(left), () => frame.evaluate(right))),
  on(Ruby.CaseNode, evaluateCase),
  on(Ruby.ForNode, evaluateFor),
  on(Ruby.BeginNode, evaluateBegin),
  on(Ruby.DefinedNode, evaluateDefined),
  on(Ruby.NextNode, ({ arguments_ }, frame) => jump('next', arguments_, frame)),
  on(Ruby.BreakNode, ({ arguments_ }, frame) => jump('break', arguments_, frame)),
  on(Ruby.ReturnNode, ({ arguments_ }, frame) => jump('return', arguments_, frame)),
];

const evaluators = once(() => new Map([...literals(), ...variables(), ...control()]));

export const canEvaluate = (node: Ruby.Node): boolean => evaluators().has(node.constructor);

export function evaluate(node: Ruby.Node, frame: Frame): Value {
  return (evaluators().get(node.constructor) ?? decline(node.constructor.name))(node, frame);
}
