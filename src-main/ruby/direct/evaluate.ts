/** What each kind of node in Prism's tree does, as a closure that is made once. Any other kind is declined. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { once } from '../../../src-shared/once';
import { isTruthy, PuppetHash, PuppetRegexp, type Value } from '../../values';
import { integerOf } from '../parse';
import { callOf, lambdaOf, listOf, storeOf } from './calls';
import { methodOf } from './definitions';
import { exceptionClass, Raised } from './exceptions';
import { Body, type Code, type Frame, Instance, Jump, until, type Variable } from './frame';
import { constantName } from './literals';
import { hasMethod, isKnownConstant, senderOf } from './methods/table';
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
  small,
  toS,
} from './objects';
import { everydayPattern, search } from './patterns';
import { HostFailure } from './run';

type Row = [unknown, (node: Ruby.Node, body: Body) => Code];

const on = <Kind extends Ruby.Node>(
  kind: new (...fields: never[]) => Kind,
  translate: (node: Kind, body: Body) => Code,
): Row => [kind, translate as Row[1]];

const always =
  (value: Value): Code =>
  () =>
    value;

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

function interpolated(nodes: readonly Ruby.Node[], body: Body): (frame: Frame) => string {
  const parts = nodes.map((node) => body.code(node));
  return (frame) => {
    let text = '';
    for (const part of parts) text += toS(part(frame));
    frame.activation.run.spend(text.length >>> 6);
    return text;
  };
}

function interpolatedPattern(node: Ruby.InterpolatedRegularExpressionNode, body: Body): Code {
  const [source, options] = [interpolated(node.parts, body), optionsOf(node) ?? decline('unusual options')];
  return (frame) => frame.activation.run.pattern(source(frame), options);
}

function arrayOf({ elements }: Ruby.ArrayNode, body: Body): Code {
  const items = listOf(elements, body);
  return (frame) => frame.activation.run.own(items(frame));
}

function hashOf({ elements }: Ruby.HashNode | Ruby.KeywordHashNode, body: Body): Code {
  const entries = elements.map((element) =>
    element instanceof Ruby.AssocNode
      ? { keyOf: body.code(element.key), valueOf: body.code(element.value) }
      : decline('a double splat'),
  );
  return (frame) => {
    const hash = new PuppetHash();
    for (const { keyOf, valueOf } of entries) {
      const key = asKey(keyOf(frame));
      // Ruby's parser moves a literal key that is written twice.
      if (hash.has(key)) decline('a repeated key');
      hash.set(key, valueOf(frame));
    }
    return frame.activation.run.own(hash);
  };
}

function rangeOf(node: Ruby.RangeNode, body: Body): Code {
  const [left, right] = [body.code(node.left), body.code(node.right)];
  return (frame) => {
    const [first, last] = [left(frame), right(frame)];
    if (typeof first !== 'bigint' || typeof last !== 'bigint') decline('a range of what is no integer');
    return new Range(first, last, node.isExcludeEnd());
  };
}

function sequence(nodes: readonly Ruby.Node[], body: Body): Code {
  const statements = nodes.map((node) => body.code(node));
  if (statements.length === 1 && statements[0]) return statements[0];
  return (frame) => {
    let result: Value = null;
    for (const statement of statements) result = statement(frame);
    return result;
  };
}

function choice(test: Ruby.Node, yes: Ruby.Node | null, no: Ruby.Node | null, body: Body): Code {
  const [condition, then, otherwise] = [body.code(test), body.later(yes), body.later(no)];
  return (frame) => (isTruthy(condition(frame)) ? then(frame) : otherwise(frame));
}

/** `first || second`, or with `goesOnIf` true, `first && second`. */
const shortCircuit =
  (first: Code, second: Code, goesOnIf = false): Code =>
  (frame) => {
    const value = first(frame);
    return isTruthy(value) === goesOnIf ? second(frame) : value;
  };

/** Ruby's `pattern === subject`. */
function selects(pattern: Value, subject: Value, { activation }: Frame): boolean {
  if (pattern instanceof Constant) return isA(subject, pattern);
  if (pattern instanceof PuppetRegexp && !(subject instanceof RubyObject))
    return search(pattern, typeof subject === 'string' ? subject : null, activation) !== null;
  const hasOwnRule = ['Type', 'Regexp', SENSITIVE].includes(classOf(pattern));
  if (hasOwnRule || (pattern instanceof RubyObject && !(pattern instanceof RubySymbol))) decline('===');
  return equal(pattern, subject);
}

function caseOf({ predicate, conditions, elseClause }: Ruby.CaseNode, body: Body): Code {
  const [subjectOf, otherwise] = [body.code(predicate), body.later(elseClause)];
  const branches = conditions.map((when) =>
    when instanceof Ruby.WhenNode
      ? { patterns: when.conditions.map((each) => body.code(each)), then: body.later(when.statements) }
      : decline('an unusual case'),
  );
  return (frame) => {
    const subject = subjectOf(frame);
    const applies = (pattern: Code): boolean =>
      predicate ? selects(pattern(frame), subject, frame) : isTruthy(pattern(frame));
    return (branches.find(({ patterns }) => patterns.some(applies))?.then ?? otherwise)(frame);
  };
}

/** Gives the value of the first clause that takes the exception. The exception itself has no methods here. */
function rescueOf(clause: Ruby.RescueNode, body: Body): (frame: Frame, raised: Raised) => Value {
  const { exceptions, reference, statements, subsequent } = clause;
  const classes = listOf(exceptions, body);
  const [store, then] = [reference && storeOf(reference, body), body.later(statements)];
  const next = subsequent && rescueOf(subsequent, body);
  return (frame, raised) => {
    const wanted = exceptions.length > 0 ? classes(frame).map(exceptionClass) : ['StandardError'];
    if (wanted.some((name) => raised.isA(name))) {
      store?.(frame, new RubyObject('Exception'));
      return then(frame);
    }
    if (next) return next(frame, raised);
    throw raised;
  };
}

function beginOf({ statements, rescueClause, elseClause, ensureClause }: Ruby.BeginNode, body: Body): Code {
  if (elseClause || ensureClause) decline('else or ensure');
  const code = body.code(statements);
  if (!rescueClause) return code;
  return (frame) => {
    try {
      return code(frame);
    } catch (thrown) {
      if (thrown instanceof Raised) return rescueOf(rescueClause, body)(frame, thrown);
      throw thrown instanceof HostFailure ? decline('an error that may be rescued') : thrown;
    }
  };
}

function forOf({ index, collection, statements }: Ruby.ForNode, body: Body): Code {
  const [items, store, each] = [body.code(collection), storeOf(index, body), senderOf('each')];
  const round = until('next', body.later(statements));
  return (frame) => {
    const block = (item: Value = null): Value => {
      frame.activation.run.spend(1);
      store(frame, item);
      return round(frame);
    };
    const self = items(frame);
    return until('break', () => each(frame.activation, self, [], block))(frame);
  };
}

const templateOf = ({ activation: { self } }: Frame): Required<Instance> =>
  self instanceof Instance && self.variables
    ? (self as Required<Instance>)
    : decline('what only templates may do');

function instanceVariable(written: string): Variable {
  const name = written.slice('@'.length);
  return {
    read: (frame) => templateOf(frame).variables.get(name) ?? null,
    write(frame, value) {
      frame.activation.run.changes++;
      templateOf(frame).variables.set(name, value);
      return value;
    },
  };
}

function definedOf({ value }: Ruby.DefinedNode): Code {
  if (value instanceof Ruby.InstanceVariableReadNode)
    return (frame) => (templateOf(frame).variables.has(value.name.slice(1)) ? 'instance-variable' : null);
  const isPlainCall = value instanceof Ruby.CallNode && value.receiver && !value.arguments_ && !value.block;
  return isPlainCall && hasMethod(constant(value.receiver), value.name)
    ? always('method')
    : decline('defined?');
}

/** Ruby or the stand-in would call these by themselves. */
const HOOK = /^(?:singleton_method_|method_missing|respond_to|instance_variable|initialize)/;

/** In a template, a method belongs to that one rendering. */
function definitionOf(node: Ruby.DefNode, body: Body): Code {
  if (node.receiver || HOOK.test(node.name)) decline('an unusual definition');
  const method = methodOf(node, body.ofMethod());
  return (frame) => {
    const self = templateOf(frame);
    if (hasMethod(self, node.name)) decline('a method that the stand-in has');
    frame.activation.run.changes++;
    self.methods.set(node.name, method);
    return new RubySymbol(node.name);
  };
}

function jump(kind: Jump['kind'], given: Ruby.ArgumentsNode | null, body: Body): Code {
  const [first = null, ...more] = given?.arguments_ ?? [];
  const value = more.length > 0 ? decline('a jump with several values') : body.code(first);
  return (frame) => {
    throw new Jump(kind, value(frame));
  };
}

const assignment =
  ({ write }: Pick<Variable, 'write'>, value: Code): Code =>
  (frame) =>
    write(frame, value(frame));

const orAssignment = (variable: Variable, value: Code): Code =>
  shortCircuit(variable.read, assignment(variable, value));

function operatorAssignment(variable: Variable, operator: string, operand: Code): Code {
  const send = senderOf(operator);
  return assignment(variable, (frame) => send(frame.activation, variable.read(frame), [operand(frame)]));
}

/** `receiver[keys] ||= value` and its like, which work out the receiver and the keys once. */
function elementAssignment(
  node: Ruby.IndexOrWriteNode | Ruby.IndexOperatorWriteNode,
  body: Body,
  update: (element: Variable, value: Code) => Code,
): Code {
  if (node.block || !node.receiver) decline('an unusual index');
  const [receiver, keysOf] = [body.code(node.receiver), listOf(node.arguments_?.arguments_ ?? [], body)];
  const [value, get, set] = [body.code(node.value), senderOf('[]'), senderOf('[]=')];
  return (frame) => {
    const [self, keys] = [receiver(frame), keysOf(frame)];
    const element: Variable = {
      read: ({ activation }) => get(activation, self, keys),
      write: ({ activation }, item) => set(activation, self, [...keys, item]),
    };
    return update(element, value)(frame);
  };
}

const literals = (): Row[] => [
  on(Ruby.NilNode, () => always(null)),
  on(Ruby.TrueNode, () => always(true)),
  on(Ruby.FalseNode, () => always(false)),
  on(Ruby.IntegerNode, (node) => always(small(integerOf(node)))),
  on(Ruby.FloatNode, ({ value }) => always(Number.isFinite(value) ? value : decline('a large float'))),
  on(Ruby.StringNode, ({ unescaped }) => always(unescaped.value)),
  on(Ruby.SymbolNode, ({ unescaped }) => always(new RubySymbol(unescaped.value))),
  on(Ruby.InterpolatedStringNode, ({ parts }, body) => interpolated(parts, body)),
  on(Ruby.EmbeddedStatementsNode, ({ statements }, body) => body.code(statements)),
  on(Ruby.RegularExpressionNode, (node) =>
    always(literalPattern(node) ?? decline('an unusual regular expression')),
  ),
  on(Ruby.InterpolatedRegularExpressionNode, interpolatedPattern),
  on(Ruby.ArrayNode, arrayOf),
  on(Ruby.HashNode, hashOf),
  on(Ruby.KeywordHashNode, hashOf),
  on(Ruby.RangeNode, rangeOf),
  on(Ruby.ConstantReadNode, (node) => always(constant(node))),
  on(Ruby.ConstantPathNode, (node) => always(constant(node))),
  on(Ruby.SelfNode, () => (frame) => frame.activation.self),
];

const variables = (): Row[] => [
  on(Ruby.LocalVariableReadNode, ({ name, depth }, body) => body.local(name, depth).read),
  on(Ruby.LocalVariableWriteNode, ({ name, depth, value }, body) =>
    assignment(body.local(name, depth), body.code(value)),
  ),
  on(Ruby.LocalVariableOrWriteNode, ({ name, depth, value }, body) =>
    orAssignment(body.local(name, depth), body.code(value)),
  ),
  on(Ruby.LocalVariableOperatorWriteNode, ({ name, depth, binaryOperator, value }, body) =>
    operatorAssignment(body.local(name, depth), binaryOperator, body.code(value)),
  ),
  on(Ruby.InstanceVariableReadNode, ({ name }) => instanceVariable(name).read),
  on(Ruby.InstanceVariableWriteNode, ({ name, value }, body) =>
    assignment(instanceVariable(name), body.code(value)),
  ),
  on(Ruby.InstanceVariableOrWriteNode, ({ name, value }, body) =>
    orAssignment(instanceVariable(name), body.code(value)),
  ),
  on(Ruby.MultiWriteNode, (node, body) => assignment({ write: storeOf(node, body) }, body.code(node.value))),
  on(Ruby.IndexOrWriteNode, (node, body) => elementAssignment(node, body, orAssignment)),
  on(Ruby.IndexOperatorWriteNode, (node, body) =>
    elementAssignment(node, body, (element, value) =>
      operatorAssignment(element, node.binaryOperator, value),
    ),
  ),
  on(Ruby.NumberedReferenceReadNode, ({ number }) => ({ activation: { lastMatch } }) => {
    if (lastMatch === undefined || number < 1) decline('the last match');
    return lastMatch?.captures[number] ?? null;
  }),
];

const control = (): Row[] => [
  on(Ruby.StatementsNode, (node, body) => sequence(node.body, body)),
  on(Ruby.ParenthesesNode, (node, body) => body.code(node.body)),
  on(Ruby.CallNode, callOf),
  on(Ruby.LambdaNode, lambdaOf),
  on(Ruby.DefNode, definitionOf),
  on(Ruby.IfNode, (node, body) => choice(node.predicate, node.statements, node.subsequent, body)),
  on(Ruby.UnlessNode, (node, body) => choice(node.predicate, node.elseClause, node.statements, body)),
  on(Ruby.ElseNode, ({ statements }, body) => body.code(statements)),
  on(Ruby.AndNode, ({ left, right }, body) => shortCircuit(body.code(left), body.code(right), true)),
  on(Ruby.OrNode, ({ left, right }, body) => shortCircuit(body.code(left), body.code(right))),
  on(Ruby.CaseNode, caseOf),
  on(Ruby.ForNode, forOf),
  on(Ruby.BeginNode, beginOf),
  on(Ruby.DefinedNode, definedOf),
  on(Ruby.NextNode, ({ arguments_ }, body) => jump('next', arguments_, body)),
  on(Ruby.BreakNode, ({ arguments_ }, body) => jump('break', arguments_, body)),
  on(Ruby.ReturnNode, ({ arguments_ }, body) => jump('return', arguments_, body)),
];

const rows = once(() => new Map([...literals(), ...variables(), ...control()]));

export const canEvaluate = (node: Ruby.Node): boolean => rows().has(node.constructor);

/** For a template, or a method of a function. */
export const newBody = (): Body =>
  new Body((node, body) => (rows().get(node.constructor) ?? decline(node.constructor.name))(node, body));
