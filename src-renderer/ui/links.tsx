import { Fragment, type ComponentProps, type ReactNode } from 'react';
import { splitRef } from '../../src-shared/catalog';
import type { Place, Ref } from '../../src-shared/diagnostic';
import { openPlace, selectResource } from '../store/actions';
import { useShownRef } from '../store/state';
import { classNames } from './class-names';
import { shortPath } from './format';
import styles from './links.module.css';

/** An action that reads as a link inside a sentence. */
export function LinkButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" {...rest} className={classNames(styles.link, className)} />;
}

/** Opens the place in the editor. Shows nothing for a place without a file. */
export function PlaceLink({ place, full }: { place: Place | undefined; full?: boolean }): ReactNode {
  if (!place?.file) return null;
  const line = place.line ? `:${place.line}` : '';
  return (
    <LinkButton className={styles.place} title={place.file + line} onClick={() => openPlace(place)}>
      {(full ? place.file : shortPath(place.file)) + line}
    </LinkButton>
  );
}

/** A long name that wraps after a `/` or a `::` rather than in the middle of a word. */
export function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\w(?:\/|::))/).map((piece, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {piece}
    </Fragment>
  ));
}

export function RefText({ resource }: { resource: Ref }): ReactNode {
  const { type, title } = splitRef(useShownRef(resource));
  return (
    <>
      <span className={styles.type}>{type}[</span>
      {title}
      <span className={styles.type}>]</span>
    </>
  );
}

/** Makes the resource the window's selection. */
export function RefLink({ resource }: { resource: Ref }): ReactNode {
  const shown = useShownRef(resource);
  return (
    <LinkButton className={styles.ref} onClick={() => selectResource(resource, 'link')}>
      <Breakable text={shown} />
    </LinkButton>
  );
}
