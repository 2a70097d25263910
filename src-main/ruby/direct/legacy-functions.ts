/** Files of the 3.x API that do nothing but call `newfunction` with literals. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import type { Value } from '../../values';
import { copied } from './crossing';
import { newBody } from './evaluate';
import { methodFrame, until } from './frame';
import { constantName, textOf } from './literals';
import { withReferences } from './methods/catalog';
import { decline, RubySymbol } from './objects';
import { CALLING_SCOPE, type LegacyFunction, type Run, type Scope } from './run';
import { onlyStatementOf, soleStatementIn, unitOf } from './survey';

const FUNCTIONS = 'Puppet::Parser::Functions';

export interface LegacyFile extends LegacyFunction {
  readonly name: string;
}

function definitionIn(statement: Ruby.Node | undefined): Ruby.CallNode | undefined {
  const isInModule =
    statement instanceof Ruby.ModuleNode && constantName(statement.constantPath) === FUNCTIONS;
  const call = isInModule ? onlyStatementOf(statement.body) : statement;
  if (!(call instanceof Ruby.CallNode) || call.name !== 'newfunction') return undefined;
  return (call.receiver ? constantName(call.receiver) === FUNCTIONS : isInModule) ? call : undefined;
}

function readOptions(given: Ruby.Node | undefined): { returnsValue: boolean; arity: number } | undefined {
  const options = { returnsValue: false, arity: -1 };
  if (!given) return options;
  if (!(given instanceof Ruby.KeywordHashNode || given instanceof Ruby.HashNode)) return undefined;
  for (const option of given.elements) {
    if (!(option instanceof Ruby.AssocNode && option.key instanceof Ruby.SymbolNode)) return undefined;
    const [key, { value }] = [textOf(option.key), option];
    if (key === 'type' && value instanceof Ruby.SymbolNode) options.returnsValue = textOf(value) === 'rvalue';
    else if (key === 'arity' && value instanceof Ruby.IntegerNode) options.arity = Number(value.value);
    else if (key !== 'doc' || textOf(value) === undefined) return undefined;
  }
  return options;
}

function onlyParameterOf({ parameters }: Ruby.BlockNode): string | undefined {
  const all =
    parameters instanceof Ruby.BlockParametersNode ? parameters.parameters?.compactChildNodes() : [];
  return all?.length === 1 && all[0] instanceof Ruby.RequiredParameterNode ? all[0].name : undefined;
}

const withoutUndef = (value: Value): Value =>
  value instanceof RubySymbol && value.name === 'undef' ? null : value;

/** Undefined if only CRuby can load it. */
export function readLegacyFile(source: string): LegacyFile | undefined {
  const definition = definitionIn(soleStatementIn(source));
  const [written, given, ...more] = definition?.arguments_?.arguments_ ?? [];
  const [name, options, block] = [textOf(written), readOptions(given), definition?.block];
  if (name === undefined || !options || more.length > 0 || !(block instanceof Ruby.BlockNode))
    return undefined;
  const parameter = onlyParameterOf(block);
  if (parameter === undefined) return undefined;
  const { returnsValue, arity } = options;
  const [unit, body] = [unitOf([block.body]), newBody()];
  const [setArguments, code] = [body.local(parameter).write, until('return', body.later(block.body))];

  const call = (run: Run, self: Scope, args: readonly Value[]): Value => {
    if (arity < 0 ? args.length < -arity - 1 : args.length !== arity)
      decline('the wrong number of arguments');
    const frame = methodFrame(run, self);
    setArguments(frame, args);
    run.enter(unit);
    const result = run.deeper(code, frame);
    return returnsValue ? copied(result, withoutUndef, (copy) => run.own(copy)) : null;
  };
  return { ...unit, name, returnsValue, call };
}

/** A call from Puppet code. This API copies arrays and hashes both ways, and has `''` for undef. */
export function callLegacyFunction(run: Run, callee: LegacyFunction, args: readonly Value[]): Value {
  const copies = args.map((each) => withReferences(each ?? '', run));
  return run.export(callee.call(run, CALLING_SCOPE, run.own(copies)));
}
