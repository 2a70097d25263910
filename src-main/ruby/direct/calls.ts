/** Calls of methods, with their arguments and blocks. */
import {
  BlockArgumentNode,
  BlockNode,
  BlockParametersNode,
  type CallNode,
  LocalVariableTargetNode,
  MultiTargetNode,
  type MultiWriteNode,
  type Node,
  NumberedParametersNode,
  RequiredParameterNode,
  SplatNode,
  SymbolNode,
} from '@ruby/prism/src/nodes.js';
import { isArray, type Value } from '../../values';
import { Frame, until } from './frame';
import type { Block } from './methods/declare';
import { send } from './methods/table';
import { decline, RubyObject, RubySymbol } from './objects';

/** A list of arguments or elements, with each `*array` spread out. */
export function evaluateAll(nodes: readonly Node[] = [], frame: Frame): Value[] {
  const values: Value[] = [];
  for (const node of nodes) {
    if (node instanceof SplatNode) {
      const spread = frame.evaluate(node.expression);
      if (!isArray(spread)) decline('a splat of what is no array');
      frame.run.spend(spread.length >>> 2);
      for (const item of spread) values.push(item);
    } else values.push(frame.evaluate(node));
  }
  return values;
}

/** What a value is taken apart into, where several names stand for it. */
function partsOf(value: Value): readonly Value[] {
  if (value instanceof RubyObject && !(value instanceof RubySymbol)) decline('taking an object apart');
  return isArray(value) ? [...value] : [value];
}

export function assign(target: Node, value: Value, frame: Frame): void {
  if (target instanceof RequiredParameterNode && !target.isRepeatedParameter())
    frame.locals.set(target.name, value);
  else if (target instanceof LocalVariableTargetNode) frame.localsAt(target.depth).set(target.name, value);
  else if (target instanceof MultiTargetNode) assignParts(target, value, frame);
  else decline('an unusual target');
}

export function assignParts(
  { lefts, rest }: MultiTargetNode | MultiWriteNode,
  value: Value,
  frame: Frame,
): void {
  if (rest) decline('a target with a splat');
  const parts = partsOf(value);
  lefts.forEach((target, index) => assign(target, parts[index] ?? null, frame));
}

function bindParameters({ parameters }: BlockNode, args: readonly Value[], frame: Frame): void {
  if (!parameters) return;
  const spread = (count: number): readonly Value[] =>
    count > 1 && args.length === 1 ? partsOf(args[0] ?? null) : args;
  if (parameters instanceof NumberedParametersNode)
    return spread(parameters.maximum).forEach((value, index) => {
      if (index < parameters.maximum) frame.locals.set(`_${index + 1}`, value);
    });
  const list = parameters instanceof BlockParametersNode ? parameters.parameters : null;
  if (list?.requireds.length !== list?.compactChildNodes().length || !list) decline('unusual parameters');
  const values = spread(list.requireds.length);
  list.requireds.forEach((target, index) => assign(target, values[index] ?? null, frame));
}

function blockOf(node: Node, outer: Frame): Block {
  const { run, activation } = outer;
  if (node instanceof BlockArgumentNode && node.expression instanceof SymbolNode) {
    const name = node.expression.unescaped.value;
    return (receiver = null, ...args) => {
      // Through Ruby's own `sort_by`, a method would set the `$~` of another frame.
      activation.lastMatch = undefined;
      return send(run, { lastMatch: undefined }, { receiver, name, args });
    };
  }
  if (!(node instanceof BlockNode)) decline('a block that is passed on');
  return (...args) => {
    run.spend(1);
    const frame = new Frame(activation, outer);
    bindParameters(node, args, frame);
    return until('next', () => frame.evaluate(node.body));
  };
}

export function evaluateCall(node: CallNode, frame: Frame): Value {
  const { run, activation } = frame;
  const receiver = node.receiver ? frame.evaluate(node.receiver) : activation.self;
  if (receiver === null && node.isSafeNavigation()) return null;
  const args = evaluateAll(node.arguments_?.arguments_, frame);
  const block = node.block ? blockOf(node.block, frame) : undefined;
  const message = { receiver, name: node.name, args, block, isPrivate: !node.receiver };
  return block ? until('break', () => send(run, activation, message)) : send(run, activation, message);
}
