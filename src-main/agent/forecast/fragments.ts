/** What the concat module does with its fragments. */
import { append, groupBy } from '../../../src-shared/collections';
import type { OrderNode } from '../graph/graph';
import { isOn, nameOf, type Outlook, textOf } from './outlook';
import type { Prediction } from './prediction';
import { givenText, missingSources } from './sources';

/** Each file's fragments. Those that no file takes are under undefined. */
export type Assemblies = ReadonlyMap<OrderNode | undefined, readonly OrderNode[]>;

export function assembliesOf(outlook: Outlook): Assemblies {
  const files = new Map<string, OrderNode[]>();
  for (const file of outlook.all('Concat_file')) {
    for (const name of [file.title, textOf(file, 'path')]) if (name) append(files, `target ${name}`, file);
    const tag = textOf(file, 'tag');
    if (tag) append(files, `tag ${tag}`, file);
  }
  const assemblies = new Map<OrderNode | undefined, OrderNode[]>();
  for (const fragment of outlook.all('Concat_fragment')) {
    const takers = ['target', 'tag'].flatMap((by) => files.get(`${by} ${textOf(fragment, by)}`) ?? []);
    for (const file of takers.length > 0 ? new Set(takers) : [undefined]) append(assemblies, file, fragment);
  }
  return assemblies;
}

const isNumber = (text: string): boolean => /^\d+$/.test(text);

const orderOf = (fragment: OrderNode): string => textOf(fragment, 'order') ?? '10';

/** What the fragments add up to, if that can be told. */
export function assembledText(
  file: OrderNode,
  fragments: readonly OrderNode[],
  outlook: Outlook,
): string | undefined {
  if (fragments.length === 0 || (textOf(file, 'format') ?? 'plain') !== 'plain') return undefined;
  const isNumeric = textOf(file, 'order') !== 'alpha';
  const compare = (one: string, other: string): number =>
    isNumeric && isNumber(one) && isNumber(other)
      ? Number(one) - Number(other)
      : Number(one > other) - Number(one < other);
  const texts = fragments
    .toSorted((a, b) => compare(orderOf(a), orderOf(b)) || compare(nameOf(a), nameOf(b)))
    .map((fragment) => givenText(fragment, outlook));
  if (!texts.every((text) => text !== undefined)) return undefined;
  return texts
    .map((text) => (isOn(file, 'ensure_newline') && !text.endsWith('\n') ? `${text}\n` : text))
    .join('');
}

/** A numeric sort goes by order and then by name, and takes each for a number if it is all digits. */
function mixedOrders(victim: OrderNode, fragments: readonly OrderNode[]): Prediction[] {
  if ((textOf(victim, 'order') ?? 'numeric') !== 'numeric') return [];
  const mixture = (among: readonly OrderNode[], by: 'order' | 'name'): Prediction[] => {
    const isNumbered = (each: OrderNode): boolean => isNumber(by === 'order' ? orderOf(each) : nameOf(each));
    const [numbered, node] = [among.find(isNumbered), among.find((each) => !isNumbered(each))];
    return numbered && node ? [{ kind: 'mixed-orders', node, attribute: by, victim, numbered, by }] : [];
  };
  const ties = groupBy(fragments, (each) => orderOf(each).replace(/^0+(?=\d+$)/, ''));
  return [...mixture(fragments, 'order'), ...[...ties.values()].flatMap((tie) => mixture(tie, 'name'))].slice(
    0,
    1,
  );
}

export function* fragmentFailures(assemblies: Assemblies, outlook: Outlook): Iterable<Prediction> {
  for (const [file, fragments] of assemblies) {
    if (!file) continue;
    for (const fragment of fragments) yield* missingSources(fragment, file, outlook);
    yield* mixedOrders(file, fragments);
  }
}

export const strayFragments = (assemblies: Assemblies): Prediction[] =>
  (assemblies.get(undefined) ?? []).flatMap((node) => {
    const target = textOf(node, 'target');
    return target === undefined ? [] : { kind: 'no-target', node, attribute: 'target', target };
  });
