import { Fragment, type ReactNode } from 'react';
import { refOf, type CatalogOutline } from '../../src-shared/catalog';
import type { Place } from '../../src-shared/diagnostic';
import { catalogOf, selectResource, useWorkbench } from '../store';
import { classNames } from './class-names';
import { Breakable, PlaceLink } from './links';
import styles from './links.module.css';
import { proseParts, type ProsePart } from './prose-parts';

const refsByCatalog = new WeakMap<CatalogOutline, Set<string>>();

function isIn(catalog: CatalogOutline | undefined, ref: string): boolean {
  if (!catalog) return false;
  const refs = refsByCatalog.get(catalog) ?? new Set(catalog.resources.map(refOf));
  refsByCatalog.set(catalog, refs);
  return refs.has(ref);
}

interface ProseProps {
  text: string;
  /** Each becomes a link: where the text cites it as "(site.pp:3)", or else after the text. */
  places?: readonly Place[];
}

const spell = ({ file, line }: Place): string => `/${file}:${line}`;

/** A message, with its `code` set as code. A click on a resource of the chosen node selects it. */
export function Prose({ text, places = [] }: ProseProps): ReactNode {
  const known = [
    ...new Map(places.filter(({ file }) => file).map((place) => [spell(place), place])).values(),
  ];
  const uncited = new Set(known);

  function cited(citation: string): Place | undefined {
    const place = [...uncited, ...known].find((candidate) => spell(candidate).endsWith(`/${citation}`));
    if (place) uncited.delete(place);
    return place;
  }

  const parts = proseParts(text).map((part, index) => {
    const place = part.kind === 'place' ? cited(part.text) : undefined;
    return place ? (
      <span key={index} className={styles.citation}>
        (<PlaceLink place={place} />)
      </span>
    ) : (
      <Part key={index} {...part} />
    );
  });
  return (
    <>
      {parts}
      {[...uncited].map((place) => (
        <Fragment key={spell(place)}>
          {' '}
          <PlaceLink place={place} />
        </Fragment>
      ))}
    </>
  );
}

function Part({ kind, text }: ProsePart): ReactNode {
  const selectable = useWorkbench((state) => kind === 'ref' && isIn(catalogOf(state), text));
  if (kind === 'code') return <code className={text === '->' ? styles.arrow : styles.code}>{text}</code>;
  if (kind === 'place') return `(${text})`;
  if (kind === 'text') return text;
  return (
    <span
      className={classNames(styles.mention, selectable && styles.selectable)}
      onClick={selectable ? () => selectResource(text, 'link') : undefined}
    >
      <Breakable text={text} />
    </span>
  );
}
