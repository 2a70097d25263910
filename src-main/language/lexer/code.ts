import { MAX_PROBLEMS } from '../limits';
import { scanHeredoc } from './heredoc';
import { isBlank, type Scanner } from './scanner';
import { scanDoubleQuoted, scanSingleQuoted, VARIABLE_NAME } from './strings';
import { closeTag } from './template';
import { type Keyword, SYMBOLS } from './token';

const NUMBER = /(?:0[xX][0-9A-Fa-f]+|\d+(?:\.\d+)?(?:[eE]-?\d+)?)(?!\w)/y;
const NUMBER_LIKE = /\w+(?:\.\w+)*/y;
const QUALIFIED_NAME_LIKE = /[\w:]*\w|:+/y;

const SYMBOLS_BY_FIRST_CHARACTER = new Map(
  SYMBOLS.map((symbol) => [symbol[0], SYMBOLS.filter((other) => other[0] === symbol[0])]),
);

export const hasMoreCode = (scanner: Scanner): boolean =>
  scanner.position < scanner.limit && scanner.problems.length < MAX_PROBLEMS;

/** Reads one token, one comment or one piece of white space. Always moves on. */
export function scanCode(scanner: Scanner): void {
  const { text, position } = scanner;
  const character = text.charAt(position);
  switch (character) {
    case ' ':
    case '\t':
    case '\r':
      return skipSpaces(scanner);
    case '\n':
      return startLine(scanner);
    case '#':
      return skipComment(scanner, scanner.endOfLine(position));
    case '$':
      return scanVariable(scanner);
    case "'":
      return scanSingleQuoted(scanner);
    case '"':
      return scanDoubleQuoted(scanner);
    case '/':
      return scanSlash(scanner);
    case '[':
      return scanBracket(scanner);
    case '(':
      return scanner.emit('(', position + 1, '(', scanner.grammar.spacingMatters && scanner.atLineStart);
    case ':':
      return text[position + 1] === ':' ? scanName(scanner, text.charAt(position + 2)) : scanSymbol(scanner);
    case '@':
      return text[position + 1] === '(' ? scanHeredoc(scanner) : scanSymbol(scanner);
    case '%':
    case '-':
      return closeTag(scanner) ? undefined : scanSymbol(scanner);
  }
  if (character >= '0' && character <= '9') return scanNumber(scanner);
  if (isUpperCase(character) || (character >= 'a' && character <= 'z') || character === '_') {
    return scanName(scanner, character);
  }
  if (isBlank(character)) scanner.position += 1;
  else scanSymbol(scanner);
}

const isUpperCase = (character: string): boolean => character >= 'A' && character <= 'Z';

function skipSpaces(scanner: Scanner): void {
  let end = scanner.position + 1;
  while (end < scanner.limit && scanner.text[end] === ' ') end += 1;
  scanner.position = end;
}

function startLine(scanner: Scanner): void {
  scanner.position = Math.max(scanner.afterHeredocs ?? 0, scanner.position + 1);
  scanner.afterHeredocs = undefined;
  scanner.atLineStart = true;
}

function skipComment(scanner: Scanner, end: number): void {
  scanner.comments.push(scanner.span(scanner.position, scanner.text[end - 1] === '\r' ? end - 1 : end));
  scanner.position = end;
  scanner.atLineStart = false;
}

function scanVariable(scanner: Scanner): void {
  const name = scanner.match(VARIABLE_NAME, scanner.position + 1) ?? '';
  scanner.emit('variable', scanner.position + 1 + name.length, name);
}

function scanBracket(scanner: Scanner): void {
  const before = scanner.text[scanner.position - 1];
  const afterSpace = before === '\n' || before === '\r' || isBlank(before);
  scanner.emit('[', scanner.position + 1, '[', scanner.grammar.spacingMatters && afterSpace);
}

function scanSymbol(scanner: Scanner): void {
  const { text, position } = scanner;
  for (const symbol of SYMBOLS_BY_FIRST_CHARACTER.get(text[position]) ?? []) {
    if (text.startsWith(symbol, position)) return scanner.emit(symbol, position + symbol.length, symbol);
  }
  const character = String.fromCodePoint(text.codePointAt(position) ?? 0);
  scanner.emit('unknown', position + character.length, character);
}

function scanSlash(scanner: Scanner): void {
  const { text, position } = scanner;
  if (text[position + 1] === '*') {
    const close = text.indexOf('*/', position + 2);
    if (close === -1) scanner.report(position, position + 2, "Unclosed comment: no '*/' follows this '/*'");
    return skipComment(scanner, close === -1 ? scanner.limit : Math.min(close + 2, scanner.limit));
  }
  const close = scanner.grammar.regexMayFollow(scanner.previousType) ? findRegexEnd(scanner) : undefined;
  if (close === undefined) return scanSymbol(scanner);
  scanner.emit('regex', close + 1, text.slice(position + 1, close).replaceAll('\\/', '/'));
}

function findRegexEnd({ text, position, limit, grammar }: Scanner): number | undefined {
  for (let at = position + 1; at < limit; at += text[at] === '\\' ? 2 : 1) {
    if (text[at] === '/') return at;
    if (text[at] === '\n' && !grammar.regexMaySpanLines) break;
  }
  return undefined;
}

function scanName(scanner: Scanner, initial: string): void {
  const { grammar, position, text } = scanner;
  const isType = isUpperCase(initial);
  const name = scanner.match(isType ? grammar.typeNamePattern : grammar.wordPattern);
  const end = position + (name?.length ?? 0);
  if (name === undefined || (isType && text.startsWith('::', end))) return rejectName(scanner, isType);
  if (isType) scanner.emit('type-name', end, name);
  else scanner.emit(grammar.keywords.has(name) ? (name as Keyword) : 'word', end, name);
}

function rejectName(scanner: Scanner, isType: boolean): void {
  const { position } = scanner;
  const name = scanner.match(QUALIFIED_NAME_LIKE) ?? '';
  const end = position + name.length;
  if (isType) {
    const text = name.replace(/::[a-z]/g, (start) => start.toUpperCase());
    const repair = { title: `Change to '${text}'`, span: scanner.span(position, end), text };
    const message = `Illegal class reference '${name}': each part must begin with a capital letter`;
    scanner.report(position, end, message, text === name ? undefined : repair);
  } else {
    scanner.report(position, end, `Syntax error at '${name}': each part of a name must begin with a letter`);
  }
  scanner.emit(isType ? 'type-name' : 'word', end, name);
}

function scanNumber(scanner: Scanner): void {
  const { position, grammar } = scanner;
  const number = scanner.match(NUMBER) ?? '';
  const isWellFormed = number !== '' && !isMalformedOctal(number);
  if (grammar.wordsMayStartWithDigit) {
    const word = scanner.match(grammar.wordPattern) ?? '';
    if (word.length > number.length) return scanner.emit('word', position + word.length, word);
    return scanner.emit(isWellFormed ? 'number' : 'word', position + number.length, number);
  }
  if (isWellFormed) return scanner.emit('number', position + number.length, number);

  const written = scanner.match(NUMBER_LIKE) ?? '';
  const end = position + written.length;
  const reason =
    number === '' ? 'is not a number' : 'starts with 0, so it is octal and takes only the digits 0 to 7';
  const repair = { title: 'Put it in quotes', span: scanner.span(position, end), text: `'${written}'` };
  scanner.report(position, end, `Illegal number: '${written}' ${reason}`, repair);
  scanner.emit('string', end, written);
}

const isMalformedOctal = (number: string): boolean => /^0[^.xX]/.test(number) && !/^[0-7]+$/.test(number);
