import type { ReactNode } from 'react';
import { refOf, type PuppetCatalog } from '../../src-shared/catalog';
import { catalogOf, selectResource, useWorkbench } from '../store';
import styles from './links.module.css';
import { proseParts } from './prose-parts';

const refsByCatalog = new WeakMap<PuppetCatalog, Set<string>>();

function isIn(catalog: PuppetCatalog | undefined, ref: string): boolean {
  if (!catalog) return false;
  const refs = refsByCatalog.get(catalog) ?? new Set(catalog.resources.map(refOf));
  refsByCatalog.set(catalog, refs);
  return refs.has(ref);
}

/** A message, with its `code` set as code. A click on a resource of the chosen node selects it. */
export function Prose({ text }: { text: string }): ReactNode {
  const catalog = useWorkbench(catalogOf);
  return proseParts(text).map((part, index) => {
    if (part.kind === 'text') return part.text;
    if (part.kind === 'code') return <code key={index} className={styles.code}>{part.text}</code>;
    const known = isIn(catalog, part.text);
    return (
      <code key={index} className={known ? styles.mention : undefined} onClick={known ? () => selectResource(part.text, 'link') : undefined}>
        {part.text}
      </code>
    );
  });
}
