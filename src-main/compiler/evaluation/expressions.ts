import type { Block, Expression, HashLiteral, Heredoc, Interpolation, TypeName } from '../../language/ast';
import { heredocFault } from '../../language';
import {
  checkLength,
  DEFAULT,
  isArray,
  isHash,
  PuppetHash,
  PuppetIterator,
  regexpOfLiteral,
  Sensitive,
  type Value,
} from '../../values';
import { evaluateDeclaration, evaluateDefaults } from '../catalog/declarations';
import { hintsFor } from '../headline';
import { evaluateAssignment } from './assignments';
import { CallSite } from './call-site';
import { evaluateCall, evaluateMethodCall } from './calls';
import { evaluateConditional } from './conditionals';
import type { Evaluator } from './evaluator';
import { evaluateForEffect } from './idle-time';
import { goesOnAfter, standInForType } from './missing-modules';
import { evaluateAccess, evaluateBinary, evaluateUnary } from './operators';
import { EvaluationError, failure, problemAt, Skip } from './problems';
import type { Scope } from './scope';
import { readVariable } from './variables';
import { QUESTIONS } from './reuse/questions';
import { runStatements } from './reuse/statements';

export function evaluateExpression(evaluator: Evaluator, scope: Scope, node: Expression): Value {
  switch (node.kind) {
    case 'string':
    case 'word':
      evaluator.literals.add(node.value);
      evaluator.recorder?.notes.literals.push(node.value);
      return node.value;
    case 'boolean':
      return node.value;
    case 'variable':
      return readVariable(evaluator, scope, node);
    case 'undef':
      return null;
    case 'default':
      return DEFAULT;
    case 'integer':
    case 'float':
      return evaluator.rules.number(node);
    case 'regex':
      return regexpOfLiteral(node);
    case 'type-name':
      return evaluateTypeName(evaluator, scope, node);
    case 'interpolation':
      return evaluateInterpolation(evaluator, scope, node);
    case 'heredoc':
      return evaluateHeredoc(evaluator, scope, node);
    case 'array':
      return evaluator.evaluateAll(node.elements, scope);
    case 'hash':
      return evaluateHash(evaluator, scope, node);
    case 'access':
      return evaluateAccess(evaluator, scope, node);
    case 'parenthesized':
      return evaluator.evaluate(node.inner, scope);
    case 'unary':
      return evaluateUnary(evaluator, scope, node);
    case 'splat':
      return unfolded(evaluator.evaluate(node.operand, scope));
    case 'binary':
      return evaluateBinary(evaluator, scope, node);
    case 'assignment':
      return evaluateAssignment(evaluator, scope, node);
    case 'block':
      return evaluateBlock(evaluator, scope, node);
    case 'if':
    case 'case':
    case 'selector':
      return evaluateConditional(evaluator, scope, node);
    case 'call':
      return evaluateCall(evaluator, scope, node);
    case 'method-call':
      return evaluateMethodCall(evaluator, scope, node);
    case 'resource':
      return evaluateDeclaration(evaluator, scope, node);
    case 'resource-defaults':
      return evaluateDefaults(evaluator.unrecorded(), scope, node);
    case 'resource-override':
      return evaluator.unrecorded().overrides.evaluate(node, scope);
    case 'collector':
      return evaluator.unrecorded().collectors.evaluate(node, scope);
    case 'relationship':
      return evaluator.unrecorded().arrows.evaluate(node, scope);
    case 'render-text':
      evaluator.output?.parts.push(node.text);
      return null;
    case 'render-expression':
      return render(evaluator, scope, node.value);
    // These take effect when their file is loaded.
    case 'class':
    case 'define':
    case 'function':
    case 'node':
    case 'type-alias':
    case 'import':
      return null;
    case 'invalid':
      throw new Skip();
  }
}

export function unfolded(value: Value): readonly Value[] {
  if (value === null) return [];
  if (isArray(value)) return value;
  if (isHash(value)) return value.entries();
  return value instanceof PuppetIterator ? [...value.elements()] : [value];
}

function evaluateTypeName(evaluator: Evaluator, scope: Scope, node: TypeName): Value {
  const { name } = node;
  if (evaluator.dialect.values === 'untyped') return name;
  const type = QUESTIONS.dataType.ask(new CallSite(evaluator, scope, node), name);
  if (type?.kind === 'Alias' && evaluator.dependencies.limits(node)) {
    const [first = '', ...rest] = type.name.toLowerCase().split('::');
    const owners = rest.length > 0 && evaluator.modules.find(first) ? [first] : [];
    const related = evaluator.dependencies.whyHidden(owners, node);
    if (related)
      throw new EvaluationError(
        problemAt(node, { code: 'unknown-type', name, mayBeDataType: true }, { related }),
      );
  }
  if (type) return type;
  if (evaluator.isOfMissingModule(name, scope, node)) return standInForType(evaluator, node);
  const { modules, dataTypes, definitions } = evaluator;
  const hints = hintsFor(name, modules.whyIgnored(name), () =>
    dataTypes.names(name, definitions.names(name)),
  );
  throw new EvaluationError(problemAt(node, { code: 'unknown-type', name, mayBeDataType: true, ...hints }));
}

function evaluateInterpolation(evaluator: Evaluator, scope: Scope, { parts }: Interpolation): string {
  let text = '';
  for (const part of parts) text += evaluator.rules.toText(evaluator.evaluate(part, scope));
  checkLength(text.length);
  return text;
}

function evaluateHeredoc(evaluator: Evaluator, scope: Scope, node: Heredoc): Value {
  const text = evaluator.rules.toText(evaluator.evaluate(node.body, scope));
  // The parser has checked a heredoc that has nothing to interpolate.
  const fault =
    node.body.kind === 'interpolation' && heredocFault(node.syntax, text, evaluator.dialect.grammar);
  if (fault) throw failure(node, 'invalid-heredoc', fault);
  return text;
}

function evaluateHash(evaluator: Evaluator, scope: Scope, { entries }: HashLiteral): PuppetHash {
  const hash = new PuppetHash();
  for (const { key, value } of entries)
    hash.set(evaluator.evaluate(key, scope), evaluator.evaluate(value, scope));
  return hash;
}

function evaluateBlock(evaluator: Evaluator, scope: Scope, { statements }: Block): Value {
  const last = statements.at(-1);
  return runStatements(evaluator, scope, statements, (statement) => {
    evaluator.reach(statement);
    if (statement === last) return evaluator.evaluate(statement, scope);
    try {
      evaluateForEffect(evaluator, scope, statement);
    } catch (thrown) {
      if (!goesOnAfter(thrown, statement, evaluator, scope)) throw thrown;
    }
    return null;
  });
}

function render(evaluator: Evaluator, scope: Scope, node: Expression): null {
  const mark = evaluator.inputs.length;
  const value = evaluator.evaluate(node, scope);
  evaluator.output?.parts.push(value instanceof Sensitive ? value : evaluator.rules.toText(value));
  for (const input of evaluator.inputsSince(mark)) evaluator.output?.inputs.push(input);
  return null;
}
