/**
 * Puppet 3 has fixed forms where later versions have expressions. The parser reads the wider language, so
 * that these rules can say which newer feature a line uses instead of only calling it a syntax error.
 */
import type { Access, Assignment, AttributeOperation, Expression, Parameter } from '../ast';
import type { Span } from '../span';
import type { SyntaxNode } from '../walk';
import { checkNodeNames, checkPlacement } from './definition-rules';
import { termsOfQuery } from './expression-rules';
import type { Rule, Validation } from './rule';

type Kind = SyntaxNode['kind'];
type Place = readonly [description: string, allowed: ReadonlySet<Kind>];

const place = (description: string, ...kinds: Kind[]): Place => [description, new Set([...kinds, 'invalid'])];

const NAMES: Kind[] = ['word', 'integer', 'float'];
const TEXT: Kind[] = ['string', 'interpolation'];
const SIMPLE: Kind[] = [...NAMES, ...TEXT, 'type-name', 'variable', 'access'];
const TERMS: Kind[] = [...SIMPLE, 'boolean', 'undef', 'call', 'selector', 'array'];

const VALUE = place('as a value', ...TERMS, 'hash', 'binary', 'unary', 'parenthesized');
const SELECTED = place("as a selector's result", ...TERMS);
const BARE_ARGUMENT = place('as an argument without parentheses', ...TERMS);
const MATCHED = place(
  'in a selector or case option',
  ...SIMPLE,
  'boolean',
  'undef',
  'call',
  'default',
  'regex',
);
const TITLE = place('as a title', ...SIMPLE, 'selector', 'array');
const KEY = place('as a hash key', ...NAMES, ...TEXT);
const PATTERN = place("after '=~' or '!~'", 'regex');
const INDEXED = place("before '['", 'variable', 'type-name', 'access');
const CALLED = place("before '('", ...NAMES);
const DECLARED = place('as a resource type', ...NAMES);
const TYPE = place('as a resource type', 'type-name');
const QUERIED = place("as a collector's attribute", ...NAMES, 'variable');
const CHAINED = place(
  'beside a chaining arrow',
  ...TEXT,
  ...([
    'resource',
    'resource-defaults',
    'access',
    'collector',
    'variable',
    'selector',
    'case',
    'relationship',
  ] as const),
);
const STATEMENT = place(
  'as a statement',
  ...([
    'resource',
    'resource-defaults',
    'resource-override',
    'collector',
    'relationship',
    'assignment',
  ] as const),
  ...(['if', 'case', 'call', 'import', 'class', 'define', 'node'] as const),
);

const NEWER_FEATURES: Partial<Record<Kind, string>> = {
  lambda: 'lambdas',
  'method-call': "calls written with '.'",
  heredoc: 'heredocs',
  splat: "'*' for unfolding arrays",
  'attribute-splat': "'* =>'",
};

function refuse(span: Span, message: string, validation: Validation): void {
  validation.report('syntax', span, `Syntax error: Puppet 3 ${message}`);
}

export const checkPuppet3Form: Rule = (node, ancestors, validation) => {
  const feature = NEWER_FEATURES[node.kind];
  if (feature) return refuse(node.kind === 'method-call' ? node.name : node, `has no ${feature}`, validation);
  for (const [[description, allowed], parts] of placesIn(node)) {
    for (const part of parts) {
      if (!part || allowed.has(part.kind) || NEWER_FEATURES[part.kind]) continue;
      refuse(part, `does not allow this ${description}`, validation);
    }
  }
  checkDetails(node, ancestors, validation);
};

function placesIn(node: SyntaxNode): [Place, readonly (Expression | undefined)[]][] {
  switch (node.kind) {
    case 'block':
      return [[STATEMENT, node.statements]];
    case 'assignment':
    case 'attribute':
      return [[VALUE, [node.value]]];
    case 'binary':
      return [
        [VALUE, [node.left]],
        [node.operator === '=~' || node.operator === '!~' ? PATTERN : VALUE, [node.right]],
      ];
    case 'unary':
      return [[VALUE, [node.operand]]];
    case 'parenthesized':
      return [[VALUE, [node.inner]]];
    case 'interpolation':
      return [[VALUE, node.parts]];
    case 'array':
      return [[VALUE, node.elements]];
    case 'hash':
      return [
        [KEY, node.entries.map(({ key }) => key)],
        [VALUE, node.entries.map(({ value }) => value)],
      ];
    case 'access':
      return [
        [INDEXED, [node.target]],
        [VALUE, node.keys],
      ];
    case 'call':
      return [
        [CALLED, [node.callee]],
        [node.args.at(-1)?.end === node.end ? BARE_ARGUMENT : VALUE, node.args],
      ];
    case 'if':
      return [[VALUE, [node.condition]]];
    case 'case':
      return [
        [VALUE, [node.subject]],
        [MATCHED, node.options.flatMap(({ patterns }) => patterns)],
      ];
    case 'selector':
      return [
        [MATCHED, [node.subject, ...node.options.map(({ pattern }) => pattern)]],
        [SELECTED, node.options.map(({ value }) => value)],
      ];
    case 'relationship':
      return [[CHAINED, [node.left, node.right]]];
    case 'resource':
      return [
        [DECLARED, [node.type]],
        [TITLE, node.bodies.map(({ title }) => title)],
      ];
    case 'collector':
      return [
        [TYPE, [node.type]],
        [QUERIED, termsOfQuery(node.query).map((term) => (term.kind === 'binary' ? term.left : undefined))],
      ];
    case 'class':
    case 'define':
      return [[VALUE, node.parameters.map(({ defaultValue }) => defaultValue)]];
    default:
      return [];
  }
}

function checkDetails(node: SyntaxNode, ancestors: readonly SyntaxNode[], validation: Validation): void {
  switch (node.kind) {
    case 'class':
    case 'define':
      if (/^[A-Z]/.test(node.source.text.charAt(node.nameSpan.start))) {
        refuse(node.nameSpan, `needs the name of a ${node.kind} in lower case`, validation);
      }
      checkParameters(node.parameters, validation);
      return checkPlacement(node, ancestors, validation);
    case 'node':
      checkNodeNames(node, validation);
      return checkPlacement(node, ancestors, validation);
    case 'variable':
      return node.name === '' ? refuse(node, "needs a name after '$'", validation) : undefined;
    case 'assignment':
      return checkAssignment(node, validation);
    case 'access':
      return checkAccess(node, ancestors.at(-1), validation);
    case 'call':
      return node.isStatement ? undefined : checkNoTrailingComma(node, node.args, validation);
    case 'if':
      return node.negated && node.otherwise
        ? refuse(node.otherwise, "has no 'else' for 'unless'", validation)
        : undefined;
    case 'resource':
      return checkNoAppending(
        node.bodies.flatMap(({ attributes }) => attributes),
        validation,
      );
    case 'resource-defaults':
      return checkNoAppending(node.attributes, validation);
    case 'resource-override':
      return isReference(node.target)
        ? undefined
        : refuse(node.target, 'can override only a reference', validation);
    case 'collector':
      for (const term of termsOfQuery(node.query)) {
        if (term.kind === 'binary' && (term.operator === '==' || term.operator === '!=')) continue;
        refuse(term, "allows only '==', '!=', 'and' and 'or' in a collector", validation);
      }
  }
}

const isReference = (node: Expression): boolean => node.kind === 'access' && node.target.kind === 'type-name';

function checkParameters(parameters: readonly Parameter[], validation: Validation): void {
  for (const parameter of parameters) {
    if (parameter.type) refuse(parameter.type, 'has no types for parameters', validation);
    else if (parameter.capturesRest) refuse(parameter, "has no '*' for parameters", validation);
  }
}

function checkAssignment({ operator, operatorSpan, target }: Assignment, validation: Validation): void {
  const isElement = target.kind === 'access' && target.target.kind === 'variable' && operator === '=';
  if (operator === '-=') refuse(operatorSpan, "has no '-='", validation);
  else if (target.kind !== 'variable' && !isElement) {
    refuse(operatorSpan, 'can assign only to a variable or to one of its own elements', validation);
  } else if (target.kind === 'variable' && operator === '=' && target.name.includes('::')) {
    const message = `$${target.name} belongs to another scope and cannot be assigned to`;
    validation.report('invalid-assignment', target, message);
  }
}

function checkAccess(node: Access, parent: SyntaxNode | undefined, validation: Validation): void {
  checkNoTrailingComma(node, node.keys, validation);
  if (isReference(node.target))
    return refuse(node, "cannot read a resource's attribute with '[]'", validation);
  if (!isReference(node) && node.keys.length > 1) return refuse(node, 'has no slices', validation);

  const isMatched =
    (parent?.kind === 'selector' && !parent.options.some(({ value }) => value === node)) ||
    (parent?.kind === 'case' && parent.subject !== node);
  if (isMatched && node.target.kind !== 'variable') {
    refuse(node, "allows only a variable with a single '[]' in a selector or case option", validation);
  }
}

function checkNoTrailingComma(list: Span, items: readonly Expression[], validation: Validation): void {
  const { source, end } = list;
  const start = items.at(-1)?.end ?? end;
  if (/^\s*,/.test(source.text.slice(start, end))) {
    refuse({ source, start: end - 1, end }, 'allows no comma at the end of this list', validation);
  }
}

function checkNoAppending(attributes: readonly AttributeOperation[], validation: Validation): void {
  for (const attribute of attributes) {
    if (attribute.kind !== 'attribute' || attribute.operator === '=>') continue;
    refuse(attribute, "allows '+>' only in an override or a collector", validation);
  }
}
