import type { Access, ArrayLiteral, Assignment, Expression } from '../../language/ast';
import { ClassType, isArray, isHash, PuppetError, puppetLiteral, type Value } from '../../values';
import { appended, setElement } from '../dialects/mutation';
import type { Origin } from '../model';
import type { Evaluator } from './evaluator';
import { operationOf } from './operations';
import type { Scope } from './scope';
import { assignVariable, findVariable } from './variables';

interface Site {
  readonly evaluator: Evaluator;
  readonly scope: Scope;
  readonly node: Assignment;
  readonly inputs: readonly Origin[];
}

const invalid = (message: string): PuppetError => new PuppetError('invalid-assignment', message);

export function evaluateAssignment(evaluator: Evaluator, scope: Scope, node: Assignment): Value {
  const mark = evaluator.inputs.length;
  let value = evaluator.evaluate(node.value, scope);
  if (node.operator === '+=' && node.target.kind === 'variable') {
    value = appended(findVariable(evaluator, scope, node.target.name, node)?.value ?? null, value);
  }
  assign({ evaluator, scope, node, inputs: evaluator.inputsSince(mark) }, node.target, value);
  return value;
}

function assign(site: Site, target: Expression, value: Value): void {
  const { evaluator, scope, node, inputs } = site;
  switch (target.kind) {
    case 'variable':
      evaluator.inputs.push(assignVariable(evaluator, scope, target.name, value, node, inputs));
      return;
    case 'array':
      return destructure(site, target, value);
    case 'access':
      return assignElement(site, target, value);
    default:
      throw invalid('Only a variable, or an array of variables, can be assigned to.');
  }
}

function assignElement({ evaluator, scope, inputs }: Site, { target, keys }: Access, value: Value): void {
  const mark = evaluator.inputs.length;
  const container = evaluator.evaluate(target, scope);
  const variable = evaluator.inputs[mark];
  const key = evaluator.evaluateAll(keys, scope)[0] ?? null;
  setElement(container, key, value);
  if (variable?.origin !== 'variable') return;
  const given = [...inputs, ...evaluator.inputs.slice(mark + 1)];
  const added = operationOf({ kind: 'copies', args: [], given, result: [key, value] });
  Object.assign(variable, { inputs: [...variable.inputs, added] });
}

function destructure(site: Site, targets: ArrayLiteral, value: Value): void {
  if (isHash(value) || value instanceof ClassType) {
    for (const target of targets.elements) assign(site, target, memberFor(site, target, value));
    return;
  }
  const values = isArray(value) ? value : [value];
  if (values.length !== targets.elements.length) {
    throw invalid(`There are ${targets.elements.length} variables to assign, but ${values.length} values.`);
  }
  targets.elements.forEach((target, index) => assign(site, target, values[index] ?? null));
}

const keyOf = (target: Expression): Value =>
  target.kind === 'array' ? target.elements.map(keyOf) : target.kind === 'variable' ? target.name : null;

function memberFor({ evaluator, scope, node }: Site, target: Expression, source: Value): Value {
  const key = keyOf(target);
  const member = isHash(source)
    ? source.get(key)
    : source instanceof ClassType
      ? findVariable(evaluator, scope, `${source.className}::${String(key)}`, node)?.value
      : undefined;
  if (member !== undefined) return member;
  throw invalid(
    `${isHash(source) ? 'The hash' : puppetLiteral(source)} has no value for ${puppetLiteral(key)}.`,
  );
}
