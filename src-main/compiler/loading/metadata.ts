/** What Puppet makes of a module's `metadata.json` as it lists the modules. */
import { listOf } from '../../../src-shared/wording';
import { HieraError, parseJson } from '../../hiera';
import { SourceFile } from '../../language';
import { byContent } from '../../source';
import { isArray, isHash, type Value } from '../../values';

const REQUIRED = ['source', 'author', 'version', 'license', 'dependencies'];

interface Metadata {
  /** Completes "its metadata.json …". */
  readonly fault?: string;
  /** Puppet goes on without the file, unless `strict` is `error`. */
  readonly isUnparsable?: boolean;
  /** The short names of the modules that it lists. */
  readonly dependencies?: readonly string[];
}

function metadataOf(data: Value): Metadata {
  if (!isHash(data) || data.size === 0) return {};
  const lacking = REQUIRED.filter((name) => (data.get(name) ?? null) === null);
  if (lacking.length > 0) return { fault: `lacks ${listOf(lacking, Infinity)}` };
  const listed = data.get('dependencies');
  if (!isArray(listed) || !listed.every(isHash))
    return { fault: 'has dependencies that are not an array of objects' };
  const names = listed.map((dependency) => dependency.get('name'));
  return {
    dependencies: names.flatMap((name) => (typeof name === 'string' ? (name.split(/[-/]/)[1] ?? []) : [])),
  };
}

export const metadataIn = byContent((text): Metadata => {
  if (text === '') return {};
  try {
    return metadataOf(parseJson(new SourceFile('metadata.json', text)).value);
  } catch (error) {
    if (!(error instanceof HieraError)) throw error;
    return { fault: 'is not valid JSON', isUnparsable: true };
  }
});
