import type { ClassDefinition, Definition, Expression, HashLiteral, NodeMatch, Word } from '../ast';
import { isPlainName } from '../lexer/token';
import { type Span, spanOver } from '../span';
import type { Cursor } from './cursor';
import { parseValue } from './expressions';
import { missingValue, parseHash } from './lists';
import { parseParameters, parseReturnType, parseType } from './parameters';
import { readAtom } from './primaries';
import { parseBlock } from './statements';

type Heading = Pick<ClassDefinition, 'name' | 'nameSpan' | 'parameters' | 'parameterListSpan'>;

function register(cursor: Cursor, definition: Definition): Definition {
  cursor.definitions.push(definition);
  return definition;
}

export function parseClass(cursor: Cursor): Definition {
  const { start } = cursor.take();
  const heading = parseHeading(cursor, cursor.namespace.at(-1));
  const parent = cursor.accept('inherits') ? parseParentName(cursor) : undefined;
  cursor.namespace.push(heading.name);
  const body = parseBlock(cursor);
  cursor.namespace.pop();
  return register(cursor, { kind: 'class', ...cursor.spanFrom(start), ...heading, parent, body });
}

const parseParentName = (cursor: Cursor): Word =>
  cursor.at('default') ? cursor.wordOf(cursor.take()) : parseName(cursor);

export function parseDefine(cursor: Cursor): Definition {
  const { start } = cursor.take();
  const heading = parseHeading(cursor, cursor.namespace.at(-1));
  const body = parseBlock(cursor);
  return register(cursor, { kind: 'define', ...cursor.spanFrom(start), ...heading, body });
}

export function parseFunction(cursor: Cursor): Definition {
  const { start } = cursor.take();
  const heading = parseHeading(cursor, undefined);
  const returnType = parseReturnType(cursor);
  const body = parseBlock(cursor);
  return register(cursor, { kind: 'function', ...cursor.spanFrom(start), ...heading, returnType, body });
}

function parseHeading(cursor: Cursor, enclosingClass: string | undefined): Heading {
  const word = parseName(cursor);
  const ownName = word.text.replace(/^::/, '');
  const name = enclosingClass === undefined ? ownName : `${enclosingClass}::${ownName}`;
  const nameSpan = spanOver(word);
  if (!cursor.at('(')) return { name, nameSpan, parameters: [], parameterListSpan: undefined };
  const { start } = cursor.token;
  const parameters = parseParameters(cursor, ')');
  return { name, nameSpan, parameters, parameterListSpan: cursor.spanFrom(start) };
}

function parseName(cursor: Cursor): Word {
  if (cursor.at('word') || cursor.at('type-name') || cursor.at('number')) {
    if (cursor.at('number') && !cursor.grammar.wordsMayStartWithDigit) cursor.unexpected('a name');
    return cursor.wordOf(cursor.take());
  }
  cursor.unexpected(cursor.at('string') ? 'a name without quotes' : 'a name');
  return cursor.at('string') ? cursor.wordOf(cursor.take()) : { ...cursor.spanFrom(cursor.end), text: '' };
}

export function parseNode(cursor: Cursor): Definition {
  const { start } = cursor.take();
  const matches: NodeMatch[] = [];
  const mayEndWithComma = cursor.grammar.forms === 'expressions';
  do {
    const match = parseNodeMatch(cursor);
    if (match) matches.push(match);
  } while (cursor.accept(',') && !(mayEndWithComma && (cursor.at('{') || cursor.at('inherits'))));
  const parent = cursor.accept('inherits') ? parseNodeMatch(cursor) : undefined;
  const body = parseBlock(cursor);
  return register(cursor, { kind: 'node', ...cursor.spanFrom(start), matches, parent, body });
}

function parseNodeMatch(cursor: Cursor): NodeMatch | undefined {
  if (cursor.at('word') || cursor.at('number')) return parseDottedName(cursor);
  const atom = readAtom(cursor);
  if (atom?.kind === 'string' || atom?.kind === 'regex' || atom?.kind === 'default') {
    cursor.take();
    return atom;
  }
  if (cursor.at('quote-start') || cursor.at('heredoc')) {
    const code = cursor.grammar.forms === 'statements' ? 'syntax' : 'invalid-name';
    cursor.failLater(code, parseValue(cursor), "A node's name must be plain text, with no interpolation");
  } else {
    cursor.unexpected("a node's name, a regular expression or 'default'");
  }
  return undefined;
}

function parseDottedName(cursor: Cursor): NodeMatch {
  const isPart = (): boolean => cursor.at('number') || (cursor.at('word') && isPlainName(cursor.token.text));
  const takesDots = isPart() && cursor.grammar.forms === 'expressions';
  const { start, text } = cursor.take();
  let value = text;
  while (takesDots && cursor.accept('.')) {
    if (!isPart()) cursor.unexpected('the rest of the name. A name with hyphens or keywords needs quotes');
    if (!cursor.at('{')) value += `.${cursor.take().text}`;
  }
  return { kind: 'string', ...cursor.spanFrom(start), value };
}

export function parseTypeAlias(cursor: Cursor): Expression {
  const { start } = cursor.take();
  const target = parseType(cursor);
  if (target.kind === 'type-name' && (cursor.at('{') || cursor.at('inherits'))) {
    if (cursor.accept('inherits')) cursor.expect('type-name', 'a type');
    parseBlock(cursor);
    cursor.failLater(
      'invalid-expression',
      target,
      `A type is defined with '=', as in 'type ${target.name} = ...'`,
    );
    return { kind: 'invalid', ...cursor.spanFrom(start) };
  }
  const type = cursor.expect('=') ? parseAliasedType(cursor) : missingValue(cursor);
  const whole = cursor.spanFrom(start);
  if (target.kind !== 'type-name') {
    cursor.failLater(
      'unsupported',
      target,
      'Catwalk does not support mappings from Runtime types to Puppet types',
    );
    return { kind: 'invalid', ...whole };
  }
  const name = target.name.replace(/^::/, '');
  return register(cursor, { kind: 'type-alias', ...whole, name, nameSpan: spanOver(target), type });
}

function parseAliasedType(cursor: Cursor): Expression {
  if (cursor.at('[')) return parseValue(cursor);
  if (cursor.at('{')) return objectType(cursor.spanFrom(cursor.token.start), 'Object', parseHash(cursor));
  if (!cursor.at('type-name')) {
    cursor.unexpected('a type');
    return missingValue(cursor);
  }
  const type = parseType(cursor, false);
  if (type.kind !== 'type-name' || !cursor.at('{')) return type;

  const hash = parseHash(cursor);
  if (type.name === 'Object' || type.name === 'TypeSet') return objectType(type, type.name, hash);
  const key: Expression = { kind: 'string', ...spanOver(type), value: 'parent' };
  const entries = [...hash.entries, { ...spanOver(type), key, value: type }];
  return objectType(type, 'Object', { ...hash, start: type.start, entries });
}

function objectType(nameSpan: Span, name: string, hash: HashLiteral): Expression {
  const target: Expression = { kind: 'type-name', ...spanOver(nameSpan), name };
  return { kind: 'access', ...spanOver(nameSpan, hash), target, keys: [hash] };
}
