import type { Expression, Parameter } from '../ast';
import type { Cursor } from './cursor';
import { parseAccess, parseValue } from './expressions';
import { parseList } from './lists';
import { errorAtToken, wrongToken } from './syntax-errors';

/** Reads from the opening `(` or `|` at the cursor. */
export function parseParameters(cursor: Cursor, closer: ')' | '|'): Parameter[] {
  const parameters: Parameter[] = [];
  parseList(cursor, closer, { mayBeEmpty: true }, () => {
    const parameter = parseParameter(cursor);
    if (parameter) parameters.push(parameter);
  });
  return parameters;
}

function parseParameter(cursor: Cursor): Parameter | undefined {
  const { source } = cursor;
  const { start } = cursor.token;
  const type = cursor.at('type-name') ? parseType(cursor) : undefined;
  const capturesRest = cursor.accept('*');
  if (cursor.at('word')) {
    cursor.fail(() => wrongToken(cursor, `$${cursor.token.text}`, "a parameter's name begins with '$'"));
  } else if (!cursor.at('variable')) {
    const isSpaced = type !== undefined && cursor.at('[');
    if (isSpaced) cursor.fail(() => errorAtToken(cursor, "no space may stand between a type and its '['"));
    else cursor.unexpected('a parameter such as $name');
    return undefined;
  }
  const name = cursor.wordOf(cursor.take());
  const isMistyped = cursor.at('=>');
  if (isMistyped) {
    cursor.fail(() => wrongToken(cursor, '=', "a parameter's default is given with '='"));
    cursor.skip();
  }
  const defaultValue = isMistyped || cursor.accept('=') ? parseValue(cursor) : undefined;
  return { source, start, end: cursor.endFrom(start), name, type, defaultValue, capturesRest };
}

export function parseReturnType(cursor: Cursor): Expression | undefined {
  if (!cursor.accept('>>')) return undefined;
  if (cursor.at('type-name')) return parseType(cursor);
  cursor.unexpected('a return type');
  return undefined;
}

/** A type's name and at most one list of arguments. Only in an alias may that end with a comma. */
export function parseType(cursor: Cursor, refusesTrailingComma = true): Expression {
  const { start, end, text } = cursor.take();
  const name: Expression = { kind: 'type-name', source: cursor.source, start, end, name: text };
  return cursor.at('[') && !cursor.token.detached ? parseAccess(cursor, name, refusesTrailingComma) : name;
}
