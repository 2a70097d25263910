/** How the concat module puts a file together. */
import type { CatalogResource } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import { managedName } from './pairing';
import { textParameter } from './side';

/** Gives the fragments of a `Concat_file`, in the order in which they are joined. */
export function fragmentFinder(
  resources: readonly CatalogResource[],
): (file: CatalogResource) => CatalogResource[] {
  const fragments = resources.filter(({ type }) => type === 'Concat_fragment');
  const byTarget = groupBy(fragments, (fragment) => textParameter(fragment, 'target'));
  const byTag = groupBy(fragments, (fragment) => textParameter(fragment, 'tag') ?? '');
  return (file) => {
    const tag = textParameter(file, 'tag');
    const lists = [byTarget.get(file.title), byTarget.get(managedName(file)), tag ? byTag.get(tag) : []];
    return [...new Set(lists.flatMap((found) => found ?? []))].sort(orderFor(file));
  };
}

/** By `order` and then by name; as numbers where the file asks for that and both are numbers. */
function orderFor(file: CatalogResource): (a: CatalogResource, b: CatalogResource) => number {
  const isNumeric = (textParameter(file, 'order') ?? 'numeric') === 'numeric';
  const compare = (a: string, b: string): number =>
    isNumeric && /^\d+$/.test(a) && /^\d+$/.test(b) ? Number(a) - Number(b) : a < b ? -1 : Number(a > b);
  const rank = ({ parameters }: CatalogResource): string => String(parameters?.order ?? '10');
  return (a, b) => compare(rank(a), rank(b)) || compare(managedName(a), managedName(b));
}

/** Any other format is data, which the agent parses, merges and writes anew. */
export const isPlainText = (file: CatalogResource): boolean =>
  (textParameter(file, 'format') ?? 'plain') === 'plain';

/** A fragment's text as it stands in `file`. */
export function asJoined(file: CatalogResource, text: string, lineEnd = '\n'): string {
  const endsLines = String(file.parameters?.ensure_newline) === 'true';
  return endsLines && !text.endsWith(lineEnd) ? text + lineEnd : text;
}
