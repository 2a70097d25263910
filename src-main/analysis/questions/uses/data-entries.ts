import type { Span } from '../../../language';
import type { Value } from '../../../values';
import type { Workspace } from '../../editor/workspace';
import { languageOf } from '../../editor/workspace';
import { formatOf, parsedData } from '../../secrets/in-data';

export interface DataEntry {
  value: Value;
  /** Of its key. */
  span: Span | undefined;
}

export function entryIn({ tree }: Workspace, file: string, key: string): DataEntry | undefined {
  const format = formatOf(file);
  const data = format && parsedData(tree, file, format);
  const value = data?.entries.get(key);
  return data && value !== undefined ? { value, span: data.document.keySpan(data.entries, key) } : undefined;
}

/** Files that are data, but not Hiera's. */
const OTHER_DATA = /(^|\/)(metadata\.json|hiera\.yaml|catwalk\.yaml)$/;

/** Wherever a key is set, whether or not a known node reads that file. */
export function entriesOf(workspace: Workspace, key: string): DataEntry[] {
  return workspace
    .paths()
    .filter((file) => languageOf(file) === 'data' && !OTHER_DATA.test(file))
    .filter((file) => workspace.tree.readText(file)?.includes(key))
    .flatMap((file) => entryIn(workspace, file, key) ?? []);
}
