import type { Block, Expression } from '../ast';
import type { Grammar } from '../grammar';
import type { Validation } from './rule';

// prettier-ignore
const PLAIN_VALUES = new Set<Expression['kind']>([
  'undef', 'default', 'boolean', 'integer', 'float', 'string', 'regex', 'word', 'type-name', 'variable',
  'interpolation', 'heredoc', 'array', 'hash', 'access', 'unary', 'splat', 'selector',
]);

/** Whether Puppet takes the expression to do nothing but give a value. It does not look inside operands. */
function isInert(expression: Expression | undefined, grammar: Grammar): boolean {
  const inert = (part: Expression): boolean => isInert(part, grammar);
  let node = expression;
  while (node?.kind === 'if') {
    if (!inert(node.condition) || !inert(node.body)) return false;
    node = node.otherwise;
  }
  if (node === undefined) return true;
  switch (node.kind) {
    case 'binary':
      // A match sets $0, $1 and the rest.
      return !grammar.matchIsStatement || (node.operator !== '=~' && node.operator !== '!~');
    case 'parenthesized':
      return inert(node.inner);
    case 'block':
      return node.statements.every(inert);
    case 'case':
      return (
        inert(node.subject) &&
        node.options.every(({ patterns, body }) => patterns.every(inert) && inert(body))
      );
    default:
      return PLAIN_VALUES.has(node.kind);
  }
}

function advice(statement: Expression, next: Expression | undefined): string {
  if (statement.kind === 'word' && next) {
    return `'${statement.value}' has no effect here. If it is a function, put its arguments in parentheses`;
  }
  if (statement.kind === 'if' || statement.kind === 'case') {
    return `This '${statement.kind}' has no effect: none of its branches does anything`;
  }
  if (statement.kind === 'binary' && statement.operator === '==') {
    return "This comparison has no effect. To assign, write '='";
  }
  return 'This expression has no effect: its value is never used';
}

function reportInert(statement: Expression, next: Expression | undefined, validation: Validation): void {
  const span = statement.kind === 'binary' ? statement.operatorSpan : statement;
  validation.report('no-effect', span, advice(statement, next));
}

/** Only a block's last statement may be a plain value. */
export function checkUnusedValues({ statements }: Block, validation: Validation): void {
  const index = statements.findIndex(
    (statement, at) => at < statements.length - 1 && isInert(statement, validation.grammar),
  );
  const statement = statements[index];
  if (statement) reportInert(statement, statements[index + 1], validation);
}

/** A class, a define or a node gives no value, so even its last statement must do something. */
export function checkLastStatement({ statements }: Block, validation: Validation): void {
  const last = statements.at(-1);
  if (last && isInert(last, validation.grammar)) reportInert(last, undefined, validation);
}
