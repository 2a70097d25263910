/** What can be told about secrets from data files alone, for keys that no compile at hand has looked up. */
import { HieraError, readDataFile, type DataFile, type DataFormat } from '../../hiera';
import type { SourceTree } from '../../source';
import { isHash, matchRegex, PuppetError, type PuppetRegexp, rubyToS, type PuppetHash } from '../../values';

const FORMATS: Readonly<Record<string, DataFormat>> = {
  yaml: 'unsafe-yaml',
  yml: 'unsafe-yaml',
  eyaml: 'unsafe-yaml',
  json: 'json',
  hocon: 'hocon',
};

export const formatOf = (file: string): DataFormat | undefined =>
  FORMATS[file.slice(file.lastIndexOf('.') + 1)];

/** Undefined for a file that cannot be parsed. */
export function parsedData(tree: SourceTree, file: string, format: DataFormat): DataFile | undefined {
  try {
    return readDataFile(tree, file, format);
  } catch (error) {
    if (error instanceof HieraError) return undefined;
    throw error;
  }
}

/** Names, or patterns that start with `^`. */
export function convertedKeys(entries: PuppetHash | undefined): string[] {
  const options = entries?.get('lookup_options');
  if (!isHash(options)) return [];
  return options
    .entries()
    .filter(([, each]) => isHash(each) && rubyToS(each.get('convert_to') ?? null).includes('Sensitive'))
    .map(([key]) => rubyToS(key));
}

export function fits(pattern: PuppetRegexp, key: string): boolean {
  try {
    return pattern.source.startsWith('^') ? !!matchRegex(pattern, key) : pattern.source === key;
  } catch (error) {
    // What a broken pattern was meant to cover cannot be told.
    if (error instanceof PuppetError) return true;
    throw error;
  }
}
