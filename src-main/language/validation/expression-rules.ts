/** What Puppet 4 and later check once a file has parsed. */
import type {
  Assignment,
  AttributeOperation,
  Call,
  Collector,
  Expression,
  HashLiteral,
  ResourceDeclaration,
  Variable,
} from '../ast';
import { textOf } from '../span';
import type { SyntaxNode } from '../walk';
import { checkDefinition, checkParameters, isDefinition } from './definition-rules';
import { checkUnusedValues } from './effects';
import type { Rule, Validation } from './rule';

const MAX_INTEGER = 2n ** 63n - 1n;
const CAPTURE_NAME = /^(?:0|[1-9]\d*)$/;
const VARIABLE_NAME = /^(?:::)?(?:[a-z]\w*::)*[a-z_]\w*$/;

export const checkExpression: Rule = (node, ancestors, validation) => {
  for (const operand of operandsOf(node)) checkGivesValue(operand, node, validation);
  if (isDefinition(node)) return checkDefinition(node, ancestors, validation);
  switch (node.kind) {
    case 'program':
      return checkParameters(node.parameters ?? [], 'template', validation);
    case 'lambda':
      return checkParameters(node.parameters, 'lambda', validation);
    case 'block':
      return checkUnusedValues(node, validation);
    case 'variable':
      return checkVariable(node, validation);
    case 'assignment':
      return checkAssignment(node, validation);
    case 'hash':
      return checkKeys(node, validation);
    case 'call':
      return checkCallee(node, validation);
    case 'case':
      return checkOneDefault(
        node.options.flatMap(({ patterns }) => patterns),
        validation,
      );
    case 'selector':
      return checkOneDefault(
        node.options.map(({ pattern }) => pattern),
        validation,
      );
    case 'resource':
      return checkDeclaration(node, validation);
    case 'resource-defaults':
      return checkNoAppending(node.attributes, validation);
    case 'collector':
      return checkCollector(node, validation);
    case 'integer':
      if (node.value > MAX_INTEGER && validation.grammar.boundedIntegers)
        validation.report('invalid-expression', node, 'This integer does not fit in 64 bits');
      return;
    case 'float':
      if (node.value === Infinity)
        validation.report('invalid-expression', node, 'This number is too large for a Float');
      return;
    case 'heredoc': {
      const fault = node.body.kind === 'string' && validation.heredocFault(node.syntax, node.body.value);
      if (fault) validation.report('invalid-expression', node.body, fault);
    }
  }
};

const NONE: readonly Expression[] = [];

/** The parts of a node that must give a value. */
function operandsOf(node: SyntaxNode): readonly Expression[] {
  switch (node.kind) {
    case 'assignment':
    case 'attribute':
    case 'attribute-splat':
    case 'render-expression':
      return [node.value];
    case 'binary':
    case 'relationship':
      return [node.left, node.right];
    case 'unary':
    case 'splat':
      return [node.operand];
    case 'parenthesized':
      return [node.inner];
    case 'interpolation':
      return node.parts;
    case 'array':
      return node.elements;
    case 'hash':
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case 'if':
      return [node.condition];
    case 'case':
      return [node.subject, ...node.options.flatMap(({ patterns }) => patterns)];
    case 'selector':
      return [node.subject, ...node.options.map(({ pattern }) => pattern)];
    default:
      return NONE;
  }
}

function checkGivesValue(operand: Expression, parent: SyntaxNode, validation: Validation): void {
  if (isDefinition(operand)) {
    validation.report('invalid-expression', operand, 'A definition gives no value, so it cannot stand here');
  } else if (operand.kind === 'collector' && parent.kind !== 'relationship') {
    const message = 'A collector gives no value: it can only stand alone or beside a chaining arrow';
    validation.report('invalid-expression', operand, message);
  }
}

function checkVariable(node: Variable, validation: Validation): void {
  if (VARIABLE_NAME.test(node.name) || CAPTURE_NAME.test(node.name)) return;
  const rule = /^\d/.test(node.name)
    ? 'only the captures of a match ($0, $1, ...) begin with a digit'
    : "each part begins with a lower-case letter and has only letters, digits and '_'";
  validation.report('invalid-name', node, `Illegal variable name '$${node.name}': ${rule}`);
}

function checkAssignment({ operator, operatorSpan, target }: Assignment, validation: Validation): void {
  if (operator === '=') return checkTarget(target, validation);
  const message = `'${operator}' was removed in Puppet 4. Assign the result of '${operator[0]}' to a new variable`;
  validation.report('invalid-assignment', operatorSpan, message);
}

function checkTarget(target: Expression, validation: Validation): void {
  if (target.kind === 'array') return target.elements.forEach((element) => checkTarget(element, validation));
  const fault = targetFault(target);
  if (fault) validation.report('invalid-assignment', target, fault);
}

function targetFault(target: Expression): string | undefined {
  if (target.kind === 'access')
    return 'Values cannot be changed since Puppet 4, so an element cannot be assigned to';
  if (target.kind === 'word') return `Only a variable can be assigned to. Did you mean '$${target.value}'?`;
  if (target.kind !== 'variable') return 'Only a variable, or an array of variables, can be assigned to';
  if (CAPTURE_NAME.test(target.name)) return `$${target.name} is set by a match and cannot be assigned to`;
  if (target.name.includes('::')) return `$${target.name} belongs to another scope and cannot be assigned to`;
  return undefined;
}

function checkKeys({ entries }: HashLiteral, validation: Validation): void {
  const seen = new Map<string, Expression>();
  for (const { key } of entries) {
    const identity = literalIdentity(key);
    if (identity === undefined) continue;
    const first = seen.get(identity);
    if (!first) seen.set(identity, key);
    else {
      validation.report('duplicate-key', key, `The key ${textOf(key)} is given more than once in this hash`, {
        severity: validation.grammar.duplicateHashKeys,
        related: { span: first, message: 'First given here' },
      });
    }
  }
}

/** Equal for two literals with the same value; undefined where the value is not known before evaluation. */
function literalIdentity(node: Expression): string | undefined {
  switch (node.kind) {
    case 'string':
    case 'word':
      return JSON.stringify(node.value);
    case 'integer':
    case 'float':
    case 'boolean':
      return `${node.kind} ${node.value}`;
    case 'undef':
    case 'default':
      return node.kind;
    case 'regex':
      return `/${node.pattern}/`;
    case 'array': {
      const elements = node.elements.map(literalIdentity);
      return elements.includes(undefined) ? undefined : `[${elements.join()}]`;
    }
    default:
      return undefined;
  }
}

function checkCallee({ callee }: Call, validation: Validation): void {
  const type = callee.kind === 'access' ? callee.target : callee;
  if (callee.kind === 'word' || type.kind === 'type-name') return;
  const message =
    callee.kind === 'render-text'
      ? "Template text cannot be called. A template's parameters go between '|' and '|', before any text"
      : "Only a function's name or a type can stand before '('";
  validation.report('invalid-expression', callee, message);
}

function checkOneDefault(patterns: readonly Expression[], validation: Validation): void {
  const [first, second] = patterns.filter(({ kind }) => kind === 'default');
  if (!first || !second) return;
  validation.report('invalid-expression', second, "There is already a 'default' option", {
    severity: validation.grammar.duplicateDefaults,
    related: { span: first, message: 'The first one' },
  });
}

function checkDeclaration(node: ResourceDeclaration, validation: Validation): void {
  if (node.form !== 'regular' && node.type.kind === 'word' && node.type.value === 'class') {
    validation.report('invalid-expression', node, `A class cannot be ${node.form}`, {
      severity: validation.grammar.virtualClasses,
    });
  }
  for (const { attributes } of node.bodies) {
    checkNoAppending(attributes, validation);
    const [, secondSplat] = attributes.filter(({ kind }) => kind === 'attribute-splat');
    if (secondSplat)
      validation.report('invalid-expression', secondSplat, "A resource can have only one '* =>'");
  }
}

function checkNoAppending(attributes: readonly AttributeOperation[], validation: Validation): void {
  for (const attribute of attributes) {
    if (attribute.kind === 'attribute' && attribute.operator === '+>') {
      const message = "'+>' adds to an existing value, so it can be used only in an override or a collector";
      validation.report('invalid-expression', attribute, message);
    }
  }
}

const QUERY_LEAVES = new Set(['variable', 'word', 'integer', 'float', 'string', 'boolean']);

function checkCollector({ type, query }: Collector, validation: Validation): void {
  if (type.kind !== 'type-name') {
    validation.report(
      'invalid-expression',
      type,
      'A collector begins with a capitalised resource type, such as User',
    );
  }
  for (const term of termsOfQuery(query)) {
    const isComparison = term.kind === 'binary' && (term.operator === '==' || term.operator === '!=');
    if (isComparison || QUERY_LEAVES.has(term.kind)) continue;
    const span = term.kind === 'binary' ? term.operatorSpan : term;
    validation.report(
      'invalid-expression',
      span,
      "A collector's query can use only '==', '!=', 'and' and 'or'",
    );
  }
}

/** What the `and`s, `or`s and parentheses of a query join. */
export function termsOfQuery(query: Expression | undefined): Expression[] {
  const terms: Expression[] = [];
  const pending = [query];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.kind === 'parenthesized') pending.push(node.inner);
    else if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
      pending.push(node.right, node.left);
    } else terms.push(node);
  }
  return terms;
}
