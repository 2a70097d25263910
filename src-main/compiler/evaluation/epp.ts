import { closestName } from '../../../src-shared/closest-name';
import type { Parameter, Program } from '../../language/ast';
import { Sensitive, type PuppetHash, type Value } from '../../values';
import type { Dialect } from '../dialects/dialect';
import type { CallSite } from './call-site';
import { catching, evaluateDefault, inBareScope, inFrame } from './closures';
import type { Output } from './evaluator';
import { argumentFault } from './named-arguments';
import { EvaluationError, failure, problemAt, relatedAt } from './problems';
import { type Frame, pendingOf, type Scope } from './scope';
import { bindingOf } from './variables';

/** A template from a file sees only the node's variables and top scope; an inline one sees the caller's. */
export function renderEpp(
  site: CallSite,
  program: Program,
  args: PuppetHash | undefined,
  sees: 'caller' | 'globals',
): Value {
  if (sees === 'caller') return renderIn(site, site.scope, program, args);
  const scope = site.scope.isGlobal ? site.scope : (site.scope.enclosing ?? site.scope);
  return inBareScope(scope, () => renderIn(site, scope, program, args));
}

function renderIn(site: CallSite, scope: Scope, program: Program, args: PuppetHash | undefined): Value {
  const { evaluator } = site;
  const outer = evaluator.output;
  const output: Output = { parts: [], inputs: [] };
  evaluator.output = output;
  try {
    return inFrame(evaluator, scope, site.span, (frame) => {
      for (const [key, value] of args ?? []) {
        const name = String(key);
        frame.variables.set(name, bindingOf(name, value, site.span, site.argumentInputs));
      }
      if (program.parameters) bindParameters(site, scope, frame, program.parameters);
      return catching(['next'], () => {
        evaluator.evaluate(program.body, scope);
        return joined(output.parts, evaluator.dialect);
      });
    });
  } finally {
    evaluator.output = outer;
    for (const input of new Set(output.inputs)) evaluator.inputs.push(input);
  }
}

function joined(parts: readonly Value[], { eppKeepsSecrets, operators: { toText } }: Dialect): Value {
  if (!eppKeepsSecrets) return parts.map(toText).join('');
  const text = parts.map((part) => toText(part instanceof Sensitive ? part.value : part)).join('');
  return parts.some((part) => part instanceof Sensitive) ? new Sensitive(text) : text;
}

function bindParameters(site: CallSite, scope: Scope, frame: Frame, parameters: readonly Parameter[]): void {
  const { evaluator } = site;
  const names = parameters.map(({ name }) => name.text);
  const given = new Map(frame.variables);
  for (const [name, { value }] of given) {
    if (value === null) frame.variables.delete(name);
    else if (!names.includes(name)) {
      const suggestion = closestName(name, names);
      throw new EvaluationError(problemAt(site.span, { code: 'unknown-parameter', name, suggestion }));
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
    throw failure(
      site.span,
      { code: fault.code, parameter: parameter.name.text },
      `${parameter.source.path}: ${fault.message}.`,
      {
        related: relatedAt(parameter, 'The parameter is declared here'),
      },
    );
  }
}
