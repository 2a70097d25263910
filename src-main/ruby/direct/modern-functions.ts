/** Files of the 4.x API that hold nothing but methods, and dispatches that are written with literals. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { isArray, isHash, type Value } from '../../values';
import { admit } from './crossing';
import { methodOf, parametersOf } from './definitions';
import { newBody } from './evaluate';
import { constantName, textOf } from './literals';
import { type Dispatch, FunctionObject } from './methods/dispatcher';
import { decline, Declined } from './objects';
import { CALLING_SCOPE, type Run } from './run';
import { soleStatementIn, statementsOf, unitOf } from './survey';

export interface ModernFile {
  readonly name: string;
  /** What CRuby answers to `describe-function`. */
  readonly description: Value;
  /** `choice` is the position of the dispatch, or undef if the function overrides `call`. */
  readonly call: (run: Run, choice: Value, args: readonly Value[]) => Value;
}

interface Described extends Dispatch {
  readonly description: Value;
}

const PARAMETER_KINDS: ReadonlyMap<string, string> = new Map([
  ['param', 'required'],
  ['required_param', 'required'],
  ['optional_param', 'optional'],
  ['repeated_param', 'repeated'],
  ['optional_repeated_param', 'repeated'],
  ['required_repeated_param', 'required-repeated'],
]);

/** The stand-in calls these on a function. */
const RESERVED = new Set(['initialize', 'send', 'class', 'closure_scope']);

const unusual = (): never => decline('an unusual definition');

/** A call such as `param 'String', :name`: its name and arguments, and the statements of its block. */
function declaration(node: Ruby.Node): { word: string; texts: string[]; inner?: readonly Ruby.Node[] } {
  if (!(node instanceof Ruby.CallNode) || node.receiver) return unusual();
  const texts = (node.arguments_?.arguments_ ?? []).map((each) => textOf(each) ?? unusual());
  return node.block ? { word: node.name, texts, inner: bodyOf(node.block) } : { word: node.name, texts };
}

const bodyOf = (block: Ruby.Node | null): readonly Ruby.Node[] =>
  (block instanceof Ruby.BlockNode && !block.parameters && statementsOf(block.body)) || unusual();

function readDispatch(method: string, statements: readonly Ruby.Node[], reportsMismatch: boolean): Described {
  const parameters: Value[] = [];
  const scopePositions: number[] = [];
  let [block, returns]: [Value, Value] = [null, null];
  for (const { word, texts, inner } of statements.map(declaration)) {
    const [kind, [first = '']] = [PARAMETER_KINDS.get(word), texts];
    if (inner) unusual();
    else if (kind && texts.length === 2) parameters.push([kind, ...texts]);
    else if (word === 'return_type' && texts.length === 1) returns = first;
    else if (word === 'scope_param' && texts.length === 0) scopePositions.push(parameters.length);
    else if (['block_param', 'required_block_param', 'optional_block_param'].includes(word))
      block = [word !== 'optional_block_param', texts.length === 2 ? first : 'Callable'];
    else unusual();
  }
  return { method, scopePositions, description: [parameters, block, returns, reportsMismatch] };
}

/** With no dispatch, the method that is named after the function takes whatever its parameters allow. */
function defaultDispatch(definition: Ruby.DefNode): Described {
  const { required, optional, rest } = parametersOf(definition);
  const parameters = [
    ...required.map((name) => ['required', 'Any', name]),
    ...optional.map(({ name }) => ['optional', 'Any', name]),
    ...(rest === undefined ? [] : [['repeated', 'Any', rest]]),
  ];
  const description = [parameters, [false, 'Callable'], null, false];
  return { method: definition.name, scopePositions: [], description };
}

/** Every array and hash in the arguments. One of these that is returned is still the manifest's own. */
function collectionsIn(args: readonly Value[]): Set<Value> {
  const found = new Set<Value>([args]);
  for (const part of found)
    for (const item of isHash(part) ? part.values() : isArray(part) ? part : [])
      if (isArray(item) || isHash(item)) found.add(item);
  return found;
}

function readFunction(name: string, statements: readonly Ruby.Node[]): ModernFile {
  const definitions = statements.filter((node) => node instanceof Ruby.DefNode);
  if (definitions.some(({ receiver, name }) => receiver || RESERVED.has(name))) unusual();
  const dispatches: Described[] = [];
  const localTypes: string[] = [];
  for (const node of statements.filter((each) => !(each instanceof Ruby.DefNode))) {
    const { word, texts, inner = [] } = declaration(node);
    if (['dispatch', 'argument_mismatch'].includes(word) && texts.length === 1)
      dispatches.push(readDispatch(texts[0] ?? '', inner, word !== 'dispatch'));
    else if (word !== 'local_types' || texts.length > 0 || inner.length === 0) unusual();
    else
      for (const each of inner.map(declaration))
        localTypes.push(...(each.word === 'type' && !each.inner ? each.texts : unusual()));
  }
  if (dispatches.length === 0)
    dispatches.push(
      defaultDispatch(definitions.findLast((each) => each.name === name.split('::').at(-1)) ?? unusual()),
    );

  const unit = unitOf(definitions);
  const self = new FunctionObject(
    new Map(definitions.map((each) => [each.name, methodOf(each, newBody())])),
    dispatches,
  );
  const ownCall = self.methods.get('call');
  return {
    name,
    description: [dispatches.map(({ description }) => description), localTypes, ownCall !== undefined],
    call(run, choice, args) {
      const scope = CALLING_SCOPE;
      args.forEach(admit);
      run.enter(unit);
      const result = ownCall ? ownCall(run, self, [scope, ...args]) : self.invoke(run, choice, scope, args);
      return run.export(result, isArray(result) || isHash(result) ? collectionsIn(args) : undefined);
    },
  };
}

/** Undefined if only CRuby can load it. */
export function readModernFile(source: string): ModernFile | undefined {
  const call = soleStatementIn(source);
  if (!(call instanceof Ruby.CallNode) || call.name !== 'create_function') return undefined;
  const [written, base, ...more] = call.arguments_?.arguments_ ?? [];
  const name = textOf(written);
  const hasUsualBase = !base || constantName(base) === 'Puppet::Functions::InternalFunction';
  if (constantName(call.receiver) !== 'Puppet::Functions' || !name || !hasUsualBase || more.length > 0)
    return undefined;
  try {
    return readFunction(name, bodyOf(call.block));
  } catch (thrown) {
    if (thrown instanceof Declined) return undefined;
    throw thrown;
  }
}
