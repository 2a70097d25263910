/** Calls of methods, with their arguments and blocks. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { isArray, type Value } from '../../values';
import { type Body, type Code, type Frame, type Store, until } from './frame';
import { constantName } from './literals';
import type { Block } from './methods/declare';
import { Proc } from './methods/scalars';
import { makesItsResult, senderOf } from './methods/table';
import { decline, isPlain } from './objects';

const NO_ARGUMENTS: readonly Value[] = [];

/** A list of arguments or elements, with each `*array` spread out. */
export function listOf(nodes: readonly Ruby.Node[], body: Body): (frame: Frame) => Value[] {
  const parts = nodes.map((node) => {
    const isSplat = node instanceof Ruby.SplatNode;
    return { isSplat, code: body.code(isSplat ? node.expression : node) };
  });
  const [only] = parts;
  if (parts.length === 1 && only && !only.isSplat) return (frame) => [only.code(frame)];
  return (frame) => {
    const values: Value[] = [];
    for (const { isSplat, code } of parts) {
      const value = code(frame);
      if (!isSplat) values.push(value);
      else if (!isArray(value)) decline('a splat of what is no array');
      else {
        frame.activation.run.spend(value.length >>> 2);
        for (const item of value) values.push(item);
      }
    }
    return values;
  };
}

/** What a value is taken apart into, where several names stand for it. */
const partsOf = (value: Value): readonly Value[] =>
  isArray(value) ? value : isPlain(value) ? [value] : decline('taking an object apart');

export function storeOf(target: Ruby.Node, body: Body): Store {
  if (target instanceof Ruby.RequiredParameterNode && !target.isRepeatedParameter())
    return body.local(target.name).write;
  if (target instanceof Ruby.LocalVariableTargetNode) return body.local(target.name, target.depth).write;
  if (!(target instanceof Ruby.MultiTargetNode || target instanceof Ruby.MultiWriteNode) || target.rest)
    decline('an unusual target');
  const stores = target.lefts.map((each) => storeOf(each, body));
  return (frame, value) => {
    storeAll(stores, frame, partsOf(value));
    return value;
  };
}

function storeAll(stores: readonly Store[], frame: Frame, values: readonly Value[]): void {
  let index = 0;
  for (const store of stores) store(frame, values[index++] ?? null);
}

function parametersOf({ parameters }: Ruby.BlockNode | Ruby.LambdaNode, body: Body): Store[] {
  if (!parameters) return [];
  if (parameters instanceof Ruby.NumberedParametersNode)
    return Array.from({ length: parameters.maximum }, (_, index) => body.local(`_${index + 1}`).write);
  const list = parameters instanceof Ruby.BlockParametersNode ? parameters.parameters : null;
  if (list?.requireds.length !== list?.compactChildNodes().length || !list) decline('unusual parameters');
  return list.requireds.map((target) => storeOf(target, body));
}

function blockOf(node: Ruby.Node, around: Body): (outer: Frame) => Block {
  if (node instanceof Ruby.BlockArgumentNode && node.expression instanceof Ruby.SymbolNode) {
    const send = senderOf(node.expression.unescaped.value);
    return ({ activation }) =>
      (receiver = null, ...args) => {
        // Through Ruby's own `sort_by`, a method would set the `$~` of another frame.
        activation.lastMatch = undefined;
        return send({ ...activation }, receiver, args);
      };
  }
  if (!(node instanceof Ruby.BlockNode)) decline('a block that is passed on');
  return closureOf(node, around);
}

function closureOf(node: Ruby.BlockNode | Ruby.LambdaNode, around: Body): (outer: Frame) => Block {
  const body = around.ofBlock();
  const [stores, code] = [parametersOf(node, body), until('next', body.later(node.body))];
  const isStrict = node instanceof Ruby.LambdaNode;
  return (outer) =>
    (...args) => {
      if (isStrict && args.length !== stores.length) decline('the wrong number of arguments');
      const frame: Frame = { activation: outer.activation, outer, locals: [] };
      frame.activation.run.spend(1);
      storeAll(stores, frame, stores.length > 1 && args.length === 1 ? partsOf(args[0] ?? null) : args);
      return code(frame);
    };
}

export function lambdaOf(node: Ruby.LambdaNode, body: Body): Code {
  const closure = closureOf(node, body);
  return (frame) => new Proc(closure(frame));
}

/** Such messages are dropped. The code in one still runs, but no value need be written as text. */
function droppedMessage({ receiver, name, arguments_, block }: Ruby.CallNode, body: Body): Code | undefined {
  const [message, ...more] = arguments_?.arguments_ ?? [];
  const isLogged = ['debug', 'info', 'notice'].includes(name) && constantName(receiver) === 'Puppet';
  if (!isLogged || block || more.length > 0 || !(message instanceof Ruby.InterpolatedStringNode)) return;
  const parts = listOf(message.parts, body);
  return (frame) => (parts(frame).every(isPlain) ? null : decline('an object in a message'));
}

/** Nothing else can hold what this gives, so to append to such a string is only to add. */
const isFresh = (node: Ruby.Node | null): boolean =>
  node instanceof Ruby.CallNode &&
  !node.block &&
  makesItsResult(`${constantName(node.receiver)}.`, node.name);

export function callOf(node: Ruby.CallNode, body: Body): Code {
  const { name, receiver, arguments_ } = node;
  if (name === 'freeze' && receiver instanceof Ruby.StringNode && !arguments_ && !node.block)
    return body.code(receiver);
  const dropped = droppedMessage(node, body);
  if (dropped) return dropped;

  const target: Code = receiver ? body.code(receiver) : ({ activation }) => activation.self;
  const args = arguments_ ? listOf(arguments_.arguments_, body) : () => NO_ARGUMENTS;
  const [send, isSafe] = [senderOf(name, !receiver), node.isSafeNavigation()];
  if (node.block) {
    const block = blockOf(node.block, body);
    return (frame) => {
      const self = target(frame);
      if (isSafe && self === null) return null;
      const given = args(frame);
      return until('break', () => send(frame.activation, self, given, block(frame)))(frame);
    };
  }
  const sendToText = name === '<<' && isFresh(receiver) ? senderOf('+') : send;
  return (frame) => {
    const self = target(frame);
    if (isSafe && self === null) return null;
    return (typeof self === 'string' ? sendToText : send)(frame.activation, self, args(frame));
  };
}
