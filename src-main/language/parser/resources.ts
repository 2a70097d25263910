import type { AttributeOperation, BareWord, Collector, Expression, ResourceBody } from '../ast';
import { isPlainName, type Token } from '../lexer/token';
import { type Cursor, isCloser } from './cursor';
import { parseValue, startsExpression } from './expressions';
import { expectArrow, missingValue } from './lists';
import { isStatementFunction } from './statements';
import { errorAtToken, missingToken, wrongToken } from './syntax-errors';

/** A value, or whatever a following `{` makes of it: resources, defaults or an override. */
export function parseResource(cursor: Cursor): Expression {
  if (cursor.at('@') || cursor.at('@@')) return parseVirtual(cursor);
  let left = cursor.at('class') && cursor.peek().type === '{' ? takeClassKeyword(cursor) : parseValue(cursor);
  while (cursor.at('{')) {
    cursor.descend();
    left = hasTitle(cursor, left) ? parseDeclaration(cursor, left) : parseUntitled(cursor, left);
    cursor.ascend();
  }
  return left;
}

function takeClassKeyword(cursor: Cursor): BareWord {
  const { start, end } = cursor.take();
  return { kind: 'word', source: cursor.source, start, end, value: 'class' };
}

function parseVirtual(cursor: Cursor): Expression {
  const marker = cursor.take();
  cursor.descend();
  const resource = parseResource(cursor);
  cursor.ascend();
  const form = marker.type === '@' ? 'virtual' : 'exported';
  if (resource.kind === 'resource') return { ...resource, start: marker.start, form };
  const message = `Only a resource declaration can be made ${form} with '${marker.text}'`;
  cursor.failAt(cursor.spanOf(marker), message);
  return resource;
}

function hasTitle(cursor: Cursor, type: Expression): boolean {
  if (type.kind === 'word' && type.value === 'class') return true;
  const first = cursor.peek();
  if (first.type === '}' || first.type === ',') return false;
  const second = cursor.peek(2).type;
  // A half-typed attribute in a block of defaults is better read as one than as a title.
  const isDefaultsLike = type.kind !== 'word' && first.type === 'word' && (second === '=' || second === '}');
  return !(isDefaultsLike || (namesAttribute(cursor, first) && (second === '=>' || second === '+>')));
}

function namesAttribute({ grammar }: Cursor, { type, text }: Token): boolean {
  if (type === 'true' || type === 'false') return grammar.booleanAttributeNames;
  if (type === 'number') return grammar.wordsMayStartWithDigit;
  if (type === 'word') return grammar.wordsMayStartWithDigit || isPlainName(text);
  return type === '*' || grammar.keywords.has(type);
}

function parseDeclaration(cursor: Cursor, type: Expression): Expression {
  const opener = cursor.take();
  const bodies = [parseBody(cursor, opener)];
  while (cursor.accept(';') && !cursor.at('}')) bodies.push(parseBody(cursor, opener));
  cursor.close('}', opener);
  const { source, start } = type;
  return { kind: 'resource', source, start, end: cursor.endFrom(start), form: 'regular', type, bodies };
}

function parseBody(cursor: Cursor, opener: Token): ResourceBody {
  const title = parseValue(cursor);
  if (!cursor.accept(':')) {
    const advice = "a resource's title is followed by ':'";
    const isMistyped = cursor.at(',') || cursor.at(';');
    cursor.fail(() => (isMistyped ? wrongToken(cursor, ':', advice) : missingToken(cursor, ':', advice)));
    if (isMistyped) cursor.skip();
  }
  const attributes = parseAttributes(cursor, opener);
  return { source: cursor.source, start: title.start, end: cursor.endFrom(title.start), title, attributes };
}

function parseUntitled(cursor: Cursor, left: Expression): Expression {
  const { source, start } = left;
  const brace = cursor.token;
  const attributes = parseAttributeBlock(cursor);
  const end = cursor.endFrom(start);
  if (left.kind === 'word') return readUntitledWord(cursor, left, brace, attributes);
  if (left.kind === 'type-name' || isResourceOfType(left)) {
    return { kind: 'resource-defaults', source, start, end, type: left, attributes };
  }
  if (left.kind !== 'access') {
    cursor.failAt(
      left,
      "Only a resource type or a reference to a resource can stand before '{ name => value }'",
    );
  }
  return { kind: 'resource-override', source, start, end, target: left, attributes };
}

const isResourceOfType = (node: Expression): boolean =>
  node.kind === 'access' &&
  node.keys.length === 1 &&
  node.target.kind === 'type-name' &&
  node.target.name.toLowerCase() === 'resource';

/** `notice { a => 1 }` is a call with a hash. After any other word, the title is missing. */
function readUntitledWord(
  cursor: Cursor,
  word: BareWord,
  brace: Token,
  attributes: readonly AttributeOperation[],
): Expression {
  const whole = cursor.spanFrom(word.start);
  const entries = attributes.flatMap((attribute) => {
    if (attribute.kind !== 'attribute' || attribute.operator === '+>') return [];
    const { source, start, end, name, value } = attribute;
    const key: Expression = { kind: 'string', source, start, end: name.end, value: name.text };
    return [{ source, start, end, key, value }];
  });
  if (entries.length < attributes.length) {
    cursor.failAt(cursor.spanOf(brace), "Syntax error at '{': expected a title and ':' after it");
  } else if (isStatementFunction(cursor, word.value)) {
    const hash: Expression = { kind: 'hash', ...cursor.spanFrom(brace.start), entries };
    return { kind: 'call', ...whole, callee: word, args: [hash], lambda: undefined, isStatement: false };
  } else {
    const message = `This ${word.value} resource has no title. Add one, or capitalise the type to set defaults`;
    cursor.failLater('invalid-expression', word, message);
  }
  const bodies = [
    {
      ...cursor.spanFrom(brace.end),
      title: { ...missingValue(cursor), start: brace.end, end: brace.end },
      attributes,
    },
  ];
  return { kind: 'resource', ...whole, form: 'regular', type: word, bodies };
}

export function parseCollector(cursor: Cursor, type: Expression): Collector {
  const opener = cursor.take();
  const exported = opener.type === '<<|';
  const closer = exported ? '|>>' : '|>';
  const query = cursor.at(closer) ? undefined : parseValue(cursor, 0, cursor.grammar.queryPrecedence);
  if (cursor.at('=') || cursor.at('=>')) {
    cursor.fail(() => wrongToken(cursor, '==', "a collector compares with '==' or '!='"));
    cursor.skip();
    parseValue(cursor);
  }
  cursor.close(closer, opener);
  const attributes = cursor.at('{') ? parseAttributeBlock(cursor) : [];
  const { source, start } = type;
  return { kind: 'collector', source, start, end: cursor.endFrom(start), type, exported, query, attributes };
}

function parseAttributeBlock(cursor: Cursor): AttributeOperation[] {
  const opener = cursor.take();
  const attributes = parseAttributes(cursor, opener);
  cursor.close('}', opener);
  return attributes;
}

/** Stops before a `;` or a closing bracket. Puppet allows a comma before the first attribute. */
function parseAttributes(cursor: Cursor, opener: Token): AttributeOperation[] {
  const attributes: AttributeOperation[] = [];
  cursor.accept(',');
  while (!cursor.at(';') && !isCloser(cursor.token.type)) {
    if (!namesAttribute(cursor, cursor.token)) {
      if (cursor.hasLeft(opener)) break;
      rejectAttributeName(cursor);
      continue;
    }
    attributes.push(parseAttribute(cursor));
    if (cursor.accept(',') || cursor.at(';') || isCloser(cursor.token.type)) continue;
    if (cursor.hasLeft(opener) && cursor.peek().type !== '=>') break;
    const isCommaMissing = namesAttribute(cursor, cursor.token) && cursor.peek().type === '=>';
    if (isCommaMissing)
      cursor.fail(() => missingToken(cursor, ',', 'a comma is missing after the attribute before it'));
    else cursor.unexpected("',' or '}'");
  }
  return attributes;
}

function rejectAttributeName(cursor: Cursor): void {
  const next = cursor.peek().type;
  if (next === ':') cursor.fail(() => errorAtToken(cursor, "a ';' must come before another title"));
  else if (next === '=>') {
    cursor.fail(() =>
      errorAtToken(cursor, "an attribute's name is a plain lower-case word, without quotes or '$'"),
    );
  } else cursor.unexpected("an attribute's name");

  // Taking a whole value keeps its brackets paired.
  const before = cursor.index;
  if (startsExpression(cursor.token.type)) parseValue(cursor);
  if (cursor.index === before) cursor.skip();
}

function parseAttribute(cursor: Cursor): AttributeOperation {
  const { source } = cursor;
  const token = cursor.take();
  const { start } = token;
  const operator = token.type !== '*' && cursor.accept('+>') ? '+>' : '=>';
  const hasValue = (operator === '+>' || expectArrow(cursor)) && !startsNextAttribute(cursor);
  const value = hasValue ? parseValue(cursor) : missingValue(cursor);
  const end = cursor.endFrom(start);
  if (token.type === '*') return { kind: 'attribute-splat', source, start, end, value };
  return { kind: 'attribute', source, start, end, name: cursor.wordOf(token), operator, value };
}

/** Where a value is still to be typed, the name on the next line is not it. */
function startsNextAttribute(cursor: Cursor): boolean {
  if (!cursor.at('word') || cursor.peek().type !== '=>') return false;
  cursor.fail(() => errorAtToken(cursor, 'the attribute before it has no value'));
  return true;
}
