/** The names in Hiera's files. They are read line by line, so that a file still being typed gives them too. */
import { isMap, isScalar, parseDocument } from 'yaml';
import { textOf, type SourceFile, type Span } from '../../../language';
import { TOP_SCOPE } from '../scopes';
import { Mentions, type Mention } from './mention';
import { MODULE_SOURCE } from './puppet';

const KEY_LINE = /^([ \t]*)(["']?)([\w][\w:./-]*)\2[ \t]*:(?=\s|$)/gm;
const INTERPOLATED_KEY = /%\{\s*(?:lookup|alias|hiera)\(\s*["']+([\w:.-]+)/dg;
const INTERPOLATED_VARIABLE = /%\{\s*(?:scope\(\s*["']+)?((?:::)?\w+(?:::\w+)*)(?=[.}"'\s])/dg;
const SOURCE_URL = /puppet:\/\/[^/\s]*\/modules\/[^\s"',\]]+/g;
const LISTED_NAME = /(?:^[ \t]*-|[[,])\s*["']?((?:::)?[a-z]\w*(?:::\w+)*)(?=["']?[ \t]*(?:[,\]#\r]|$))/dgm;
const LISTS_CLASSES = /(?:^|[_:])classes$/;

export interface DataKey {
  readonly name: string;
  readonly nameSpan: Span;
  /** With its value, but not the comments and blank lines below. */
  readonly span: Span;
}

/** The outermost keys within a stretch of a file. */
function keysIn({ source, start, end }: Span): DataKey[] {
  const lines = [...source.text.slice(start, end).matchAll(KEY_LINE)];
  const outermost = lines.filter(([, indent]) => indent === lines[0]?.[1]);
  return outermost.map(({ index, 1: indent = '', 2: quote = '', 3: name = '' }, order) => {
    const keyStart = start + index + indent.length;
    const next = outermost[order + 1];
    const nameStart = keyStart + quote.length;
    return {
      name,
      nameSpan: { source, start: nameStart, end: nameStart + name.length },
      span: {
        source,
        start: keyStart,
        end: endOfValue(source, keyStart, next ? start + next.index - 1 : end),
      },
    };
  });
}

function endOfValue(source: SourceFile, start: number, limit: number): number {
  let line = source.lineAt(limit);
  while (line > source.lineAt(start) && /^\s*(?:#.*)?$/.test(source.lineText(line))) line -= 1;
  return source.lineEnd(line);
}

export const topLevelKeys = (source: SourceFile): DataKey[] =>
  /(?:^|\/)(?:hiera\.yaml|metadata\.json|catwalk\.yaml)$/.test(source.path)
    ? []
    : keysIn({ source, start: 0, end: source.text.length });

/** The keys and patterns under `lookup_options`, each placed inside any quotes. */
export function lookupOptionKeys(source: SourceFile): { name: string; span: Span }[] {
  if (!source.text.includes('lookup_options')) return [];
  const options = parseDocument(source.text, { uniqueKeys: false }).get('lookup_options');
  return (isMap(options) ? options.items : []).flatMap(({ key }) => {
    if (!isScalar(key) || typeof key.value !== 'string' || !key.range) return [];
    const [start, end] = key.range;
    const quote = key.type === 'PLAIN' ? 0 : 1;
    return { name: key.value, span: { source, start: start + quote, end: end - quote } };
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
