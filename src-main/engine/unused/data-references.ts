/** The names in YAML, JSON or HOCON: lists of classes, paths of templates, and keys that are interpolated. */
import { HieraError, INTERPOLATION, readDataFile, type DataFile, type DataFormat } from '../../hiera';
import { lineOf } from '../../language';
import type { SourceTree } from '../../source';
import { isArray, isHash, type Value } from '../../values';
import { GAP, namesInText, namesOfKind, type Name, type Reference } from './reference';
import { slotOf, type Supplies } from './supplies';

export const DATA_FORMATS = new Map<string, DataFormat>([
  ['yaml', 'yaml'],
  ['yml', 'yaml'],
  ['eyaml', 'yaml'],
  ['json', 'json'],
  ['conf', 'hocon'],
]);

export const extensionOf = (file: string): string => /\.(\w+)$/.exec(file)?.[1] ?? '';

/** Undefined for a file with a fault, which the compile reports. */
export function dataIn(tree: SourceTree, file: string): DataFile | undefined {
  try {
    return readDataFile(tree, file, DATA_FORMATS.get(extensionOf(file)) ?? 'yaml');
  } catch (error) {
    if (error instanceof HieraError) return undefined;
    throw error;
  }
}

/** The keys whose values hold something that a YAML alias refers to. */
export function anchoredKeys({ entries, document: { aliased = [], keySpan } }: DataFile): Set<Value> {
  if (aliased.length === 0) return new Set();
  const keys = entries.keys().map((name) => ({ name, start: keySpan(entries, name)?.start ?? Infinity }));
  keys.sort((a, b) => a.start - b.start);
  return new Set(aliased.map(({ start }) => keys.findLast((key) => key.start <= start)?.name ?? null));
}

function stringsIn(root: Value): string[] {
  const seen = new Set([root]);
  for (const value of seen) {
    const inside = isHash(value) ? value.entries().flat() : isArray(value) ? value : [];
    for (const each of inside) seen.add(each);
  }
  return [...seen].filter((value) => typeof value === 'string');
}

const LOOKUP_CALL = /^\s*(?:lookup|hiera|alias)\(\s*(["'])(.*)\1\s*\)\s*$/;

function namesInValue(text: string, key: string): Name[] {
  const inner = [...text.matchAll(INTERPOLATION)].flatMap(([, inside = '']) => {
    const looked = LOOKUP_CALL.exec(inside)?.[2];
    if (looked !== undefined) return namesOfKind('key', looked);
    return inside.lastIndexOf('::') > 0 ? namesInText(inside.trim()) : [];
  });
  const spelling = text.replace(INTERPOLATION, GAP);
  const isClassFromNode = spelling === GAP && inner.length === 0 && /class|include/.test(key);
  return [...inner, ...(isClassFromNode ? namesOfKind('class', GAP) : namesInText(spelling))];
}

/** Hiera's own keys name nothing: data for a class does not make use of the class. */
export function referencesInData({ entries, document }: DataFile, isHieraData: boolean): Reference[] {
  if (!isHash(document.value)) return stringsIn(document.value).flatMap((text) => namesInValue(text, ''));
  return entries.entries().flatMap(([key, value]) => {
    if (key === 'lookup_options') return [];
    const span = document.keySpan(entries, key);
    return stringsIn(isHieraData ? value : [key, value])
      .flatMap((text) => namesInValue(text, typeof key === 'string' ? key : ''))
      .map((name) => ({ ...name, line: span && lineOf(span) }));
  });
}

export function supplyData({ entries }: DataFile, supplies: Supplies): void {
  for (const [key, value] of entries) {
    if (typeof key !== 'string') continue;
    const sources = stringsIn(value).map((text) => {
      const spelling = text.replace(INTERPOLATION, GAP);
      const looked = spelling === GAP ? LOOKUP_CALL.exec(text.slice(2, -1))?.[2] : undefined;
      return looked === undefined ? spelling : slotOf(looked.split('.')[0] ?? '');
    });
    supplies.add(slotOf(key), sources);
  }
}

export function dependenciesIn({ entries }: DataFile): Reference[] {
  const dependencies = entries.get('dependencies') ?? null;
  return (isArray(dependencies) ? dependencies : []).flatMap((dependency) => {
    const name = isHash(dependency) ? dependency.get('name') : undefined;
    return typeof name === 'string' ? namesOfKind('module', name.replace(/^[^-/]*[-/]/, '')) : [];
  });
}
