import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Parameter, Program } from '../../language/ast';
import { PuppetError } from '../../values/error';
import { interpolate } from '../../values/text';
import { type PuppetHash, Sensitive, type Value } from '../../values/value';
import type { CallContext } from '../context';
import { catching, evaluateDefault, inBareScope, inFrame } from './closures';
import type { Output } from './evaluator';
import { argumentFault } from './named-arguments';
import { failure, relatedAt } from './problems';
import { type Frame, pendingOf, type Scope } from './scope';
import { bindingOf } from './variables';

/** A template from a file sees only the node's variables and top scope; an inline one sees the caller's. */
export function renderEpp(
  context: CallContext,
  program: Program,
  args: PuppetHash | undefined,
  sees: 'caller' | 'globals',
): Value {
  if (sees === 'caller') return renderIn(context, context.scope, program, args);
  const scope = context.scope.isGlobal ? context.scope : (context.scope.enclosing ?? context.scope);
  return inBareScope(scope, () => renderIn(context, scope, program, args));
}

function renderIn(context: CallContext, scope: Scope, program: Program, args: PuppetHash | undefined): Value {
  const { evaluator } = context;
  const outer = evaluator.output;
  const output: Output = { parts: [], inputs: [] };
  evaluator.output = output;
  try {
    return inFrame(evaluator, scope, context.span, (frame) => {
      for (const [key, value] of args ?? []) {
        const name = String(key);
        frame.variables.set(name, bindingOf(name, value, context.span, context.argumentInputs));
      }
      if (program.parameters) bindParameters(context, scope, frame, program.parameters);
      return catching(['next'], () => {
        evaluator.evaluate(program.body, scope);
        return joined(output.parts);
      });
    });
  } finally {
    evaluator.output = outer;
    for (const input of new Set(output.inputs)) evaluator.inputs.push(input);
  }
}

function joined(parts: readonly Value[]): Value {
  const text = parts.map((part) => interpolate(part instanceof Sensitive ? part.value : part)).join('');
  return parts.some((part) => part instanceof Sensitive) ? new Sensitive(text) : text;
}

function bindParameters(
  context: CallContext,
  scope: Scope,
  frame: Frame,
  parameters: readonly Parameter[],
): void {
  const { evaluator } = context;
  const names = parameters.map(({ name }) => name.text);
  const given = new Map(frame.variables);
  for (const [name, { value }] of given) {
    if (value === null) frame.variables.delete(name);
    else if (!names.includes(name)) {
      const hint = didYouMean(closestName(name, names));
      throw new PuppetError('unknown-parameter', `The template has no parameter named '${name}'.${hint}`);
    }
  }
  frame.pending = pendingOf(parameters);
  for (const parameter of parameters) {
    const name = parameter.name.text;
    if (frame.variables.has(name) || !(parameter.defaultValue || given.has(name))) continue;
    const mark = evaluator.inputs.length;
    const value = evaluateDefault(evaluator, scope, parameter);
    frame.variables.set(name, bindingOf(name, value, parameter, evaluator.inputsSince(mark)));
  }
  frame.pending = undefined;
  for (const parameter of parameters) {
    const fault = argumentFault(evaluator, scope, parameter, frame.variables.get(parameter.name.text)?.value);
    if (!fault) continue;
    throw failure(context.span, fault.code, `${parameter.source.path}: ${fault.message}.`, {
      related: relatedAt(parameter, 'The parameter is declared here'),
    });
  }
}
