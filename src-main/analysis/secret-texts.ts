/** The texts that a node keeps secret, so that they can be hidden wherever else they turn up. */
import type { Json, PuppetCatalog } from '../../src-shared/catalog';
import { lookupOf } from '../compiler/lookup';
import type { Compilation } from '../compiler/model';
import { isSensitive } from './diff/resources';
import { isHash } from './diff/side';

/** Shorter texts turn up by chance, and masking them would tell more than it hides. */
const SHORTEST_SECRET = 4;

const isWrapped = (value: Json): value is { __pvalue: Json } =>
  isHash(value) && value.__ptype === 'Sensitive';

const childrenOf = (value: Json): Json[] =>
  Array.isArray(value) ? value : isHash(value) ? Object.values(value) : [];

function textsIn(value: Json, isSecret: boolean): string[] {
  if (isWrapped(value)) return textsIn(value.__pvalue, true);
  if (typeof value !== 'string') return childrenOf(value).flatMap((child) => textsIn(child, isSecret));
  return isSecret && value.trim().length >= SHORTEST_SECRET ? [value.trim()] : [];
}

export const decryptedTexts = ({ context }: Compilation): string[] =>
  textsIn([...lookupOf(context).secrets], true);

export function sensitiveTexts({ resources }: Pick<PuppetCatalog, 'resources'>): string[] {
  return resources.flatMap((resource) =>
    Object.entries(resource.parameters ?? {}).flatMap(([name, value]) =>
      textsIn(value, isSensitive(resource, name)),
    ),
  );
}
