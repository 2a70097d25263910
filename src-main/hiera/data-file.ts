import { SourceFile, type Span } from '../language';
import { hasUtf16Mark, invalidByteAt, VersionCache, whyNotUtf8, type SourceTree } from '../source';
import { isHash, PuppetHash, type Value } from '../values';
import { HieraError } from './error';
import { syntaxError, type Document } from './formats/document';
import { parseHocon } from './formats/hocon';
import { parseJson } from './formats/json';
import { parseYaml } from './formats/yaml';
import type { ForeignScalar } from './formats/yaml-scalars';

/** Hiera 1 loads YAML without the limits that later versions put on dates and symbols. Puppet 4 and 5 load dates. */
export type DataFormat = 'yaml' | 'dated-yaml' | 'unsafe-yaml' | 'json' | 'hocon';

/** One parsed file, shared by every node and revision that has the same bytes at that path. */
export interface DataFile {
  readonly source: SourceFile;
  readonly document: Document;
  /** Empty if the file holds anything but a hash. */
  readonly entries: PuppetHash;
  /** Keys whose value holds a Ruby symbol or date, with where it is: looking one up fails. */
  readonly symbols: ReadonlyMap<Value, Span>;
}

const parsedData = (): VersionCache<{ file: DataFile } | { error: HieraError }> =>
  new VersionCache(32 * 1024 * 1024);

export function readDataFile(tree: SourceTree, path: string, format: DataFormat): DataFile {
  const id = tree.contentId(path);
  if (id === undefined) {
    const reason = tree.obstacle(path)?.message ?? `${path} is not a file that can be read`;
    throw new HieraError('data-unreadable', reason);
  }
  const key = `${format}:${path}`;
  const cache = tree.caches.of(parsedData);
  let outcome = cache.get(key, id);
  if (!outcome) {
    const source = new SourceFile(path, tree.readText(path) ?? '');
    try {
      checkEncoding(source, format);
      outcome = { file: parseDataFile(source, format) };
    } catch (error) {
      if (!(error instanceof HieraError)) throw error;
      outcome = { error };
    }
    cache.add(key, id, outcome, source.text.length + 200);
  }
  if ('error' in outcome) throw outcome.error;
  return outcome.file;
}

// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTER = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]/;

function checkEncoding(source: SourceFile, format: DataFormat): void {
  // Ruby's JSON parser passes any bytes in a string through.
  const invalid = format === 'json' && !hasUtf16Mark(source.text) ? undefined : invalidByteAt(source.text);
  if (invalid !== undefined) throw syntaxError(source, invalid, whyNotUtf8(source.text, invalid));
  if (format === 'json' && source.text.startsWith('\ufeff')) {
    throw syntaxError(
      source,
      0,
      'the file starts with a byte order mark, which Puppet does not accept in JSON',
    );
  }
  const control = format.endsWith('yaml') ? source.text.search(CONTROL_CHARACTER) : -1;
  if (control !== -1) throw syntaxError(source, control, 'YAML does not allow control characters');
}

function parseDataFile(source: SourceFile, format: DataFormat): DataFile {
  const symbolSpans: Span[] = [];
  function safely(scalar: ForeignScalar, span: Span): Value {
    if (scalar.foreign !== 'symbol' && format === 'yaml') {
      const problem = `YAML reads ${scalar.text} as a Ruby ${scalar.foreign}, which Puppet refuses; put it in quotes`;
      throw syntaxError(source, span.start, problem);
    }
    symbolSpans.push(span);
    return scalar.text;
  }
  const parsers = {
    yaml: () => parseYaml(source, safely),
    'dated-yaml': () => parseYaml(source, safely),
    'unsafe-yaml': () => parseYaml(source, () => null),
    json: () => parseJson(source),
    hocon: () => parseHocon(source),
  };
  const document = parsers[format]();
  const entries = isHash(document.value) ? document.value : new PuppetHash();
  return { source, document, entries, symbols: byEnclosingKey(symbolSpans, document, entries) };
}

function byEnclosingKey(spans: Span[], document: Document, entries: PuppetHash): Map<Value, Span> {
  const found = new Map<Value, Span>();
  if (spans.length === 0) return found;
  const keys = entries.keys().map((key) => ({ key, start: document.keySpan(entries, key)?.start ?? 0 }));
  keys.sort((a, b) => a.start - b.start);
  let index = 0;
  for (const span of spans) {
    while ((keys[index + 1]?.start ?? Infinity) < span.start) index++;
    found.set(keys[index]?.key ?? null, span);
  }
  return found;
}
