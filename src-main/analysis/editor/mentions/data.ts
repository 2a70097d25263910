/** The names in Hiera's files. One that is still being typed, and so does not parse, is read line by line. */
import { HieraError, parseHocon, parseJson, parseYaml, type Document } from '../../../hiera';
import { textOf, type SourceFile, type Span } from '../../../language';
import { isHash, type PuppetHash } from '../../../values';
import { TOP_SCOPE } from '../scopes';
import { Mentions, type Mention } from './mention';
import { MODULE_SOURCE } from './puppet';

const KEY_LINE = /^([ \t]*)(["']?)([\w][\w:./-]*)\2[ \t]*:(?=\s|$)/gm;
const INTERPOLATED_KEY = /%\{\s*(?:lookup|alias|hiera)\(\s*\\?["']+([\w:.-]+)/dg;
const INTERPOLATED_VARIABLE = /%\{\s*(?:scope\(\s*\\?["']+)?((?:::)?\w+(?:::\w+)*)(?=[.}"'\\\s])/dg;
const SOURCE_URL = /puppet:\/\/[^/\s]*\/modules\/[^\s"',\]]+/g;
const LISTED_NAME = /(?:^[ \t]*-|[[,])\s*["']?((?:::)?[a-z]\w*(?:::\w+)*)(?=["']?[ \t]*(?:[,\]#\r]|$))/dgm;
const LISTS_CLASSES = /(?:^|[_:])classes$/;

export interface DataKey {
  readonly name: string;
  readonly nameSpan: Span;
  /** With its value, but not the comments and blank lines below. */
  readonly span: Span;
}

const NOT_HIERA_DATA = /(?:^|\/)(?:hiera\.yaml|metadata\.json|catwalk\.yaml)$/;

/** A key's name, and where it stands with any quotes. */
interface WrittenKey {
  readonly name: string;
  readonly span: Span;
}

interface Parsed {
  readonly document: Document;
  readonly entries: PuppetHash;
}

function parsed(source: SourceFile): Parsed | undefined {
  const parse = /\.(?:conf|hocon)$/.test(source.path)
    ? parseHocon
    : source.path.endsWith('.json')
      ? parseJson
      : parseYaml;
  try {
    const document = parse(source);
    return isHash(document.value) ? { document, entries: document.value } : undefined;
  } catch (error) {
    if (error instanceof HieraError) return undefined;
    throw error;
  }
}

/** Also those that a YAML merge brings in, and those that a later one of the same name replaces. */
function keysOf({ document, entries }: Parsed): WrittenKey[] {
  const byStart = new Map<number, WrittenKey>();
  for (const name of entries.keys()) {
    const span = document.keySpan(entries, name);
    if (span && typeof name === 'string') byStart.set(span.start, { name, span });
  }
  for (const { key, earlier, later } of document.repeatedKeys.toReversed())
    if (byStart.has(later.start)) byStart.set(earlier.start, { name: key, span: earlier });
  return [...byStart.values()].sort((one, other) => one.span.start - other.span.start);
}

function keysByLine(source: SourceFile): WrittenKey[] {
  const lines = [...source.text.matchAll(KEY_LINE)];
  return lines
    .filter(([, indent]) => indent === lines[0]?.[1])
    .map(({ index, 0: whole, 1: indent = '', 3: name = '' }) => ({
      name,
      span: { source, start: index + indent.length, end: index + whole.length },
    }));
}

function withValues(keys: readonly WrittenKey[]): DataKey[] {
  return keys.flatMap(({ name, span }, order) => {
    const { source, start } = span;
    const offset = textOf(span).indexOf(name);
    // A key that is spelt with escapes has no place where its name could be replaced.
    if (offset === -1) return [];
    const limit = keys[order + 1]?.span.start ?? source.text.length;
    return {
      name,
      nameSpan: { source, start: start + offset, end: start + offset + name.length },
      span: { source, start, end: endOfValue(source, start, limit) },
    };
  });
}

function endOfValue(source: SourceFile, start: number, limit: number): number {
  let line = source.lineAt(limit);
  const endOf = (): number => Math.min(source.lineEnd(line), limit);
  const isBlank = (): boolean => /^\s*(?:#.*)?$/.test(source.text.slice(source.lineStart(line), endOf()));
  while (line > source.lineAt(start) && isBlank()) line -= 1;
  return endOf();
}

export function topLevelKeys(source: SourceFile): DataKey[] {
  if (NOT_HIERA_DATA.test(source.path)) return [];
  const file = parsed(source);
  return withValues(file ? keysOf(file) : keysByLine(source));
}

/** The keys and patterns under `lookup_options`, each placed inside any quotes. */
export function lookupOptionKeys(source: SourceFile): WrittenKey[] {
  const file = source.text.includes('lookup_options') ? parsed(source) : undefined;
  const entries = file?.entries.get('lookup_options');
  if (!file || !isHash(entries)) return [];
  return keysOf({ ...file, entries }).map(({ name, span }) => {
    const quote = /^["']/.test(textOf(span)) ? 1 : 0;
    return { name, span: { ...span, start: span.start + quote, end: span.end - quote } };
  });
}

export function mentionsInData(source: SourceFile): Mention[] {
  const mentions = new Mentions(source);
  const each = (
    pattern: RegExp,
    start: number,
    end: number,
    add: (text: string, span: Span) => void,
  ): void => {
    for (const match of source.text.slice(start, end).matchAll(pattern)) {
      const text = match[1] ?? match[0];
      add(text, mentions.span(start + (match.indices?.[1]?.[0] ?? match.index), text.length));
    }
  };

  for (const { name, nameSpan, span } of topLevelKeys(source)) {
    mentions.key(name, nameSpan.start, nameSpan, true);
    if (LISTS_CLASSES.test(name)) {
      each(LISTED_NAME, nameSpan.end, span.end, (text, at) => mentions.name('class', text, at.start));
    }
  }
  for (const { name, span } of lookupOptionKeys(source)) {
    if (!name.startsWith('^') && textOf(span) === name) mentions.key(name, span.start, span);
  }
  const { length } = source.text;
  each(INTERPOLATED_KEY, 0, length, (text, at) => mentions.key(text, at.start, at));
  each(INTERPOLATED_VARIABLE, 0, length, (text, at) => mentions.variable(text, at.start, TOP_SCOPE, at));
  each(SOURCE_URL, 0, length, (text, at) => {
    mentions.add({ kind: 'file', folder: 'files', name: text.replace(MODULE_SOURCE, '') }, at);
  });
  return mentions.found;
}
