import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { nameOfBox } from '../../src-shared/graph/box-tree';
import type { GraphEdge } from '../../src-shared/graph/graph';
import type { Point, SceneBox } from '../../src-shared/graph/scene';
import { countOf, RefText } from '../ui';
import styles from './overlays.module.css';
import type { Hit } from './painter';
import { causeOf, placeText, verbOf } from './wording';

const MOST_EDGES_LISTED = 4;
const GAP = 14;

/** What a box or an edge is and where it comes from, beside the pointer. */
export function HoverCard({ target, at }: { target: Hit; at: Point }): ReactNode {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    const { offsetWidth, offsetHeight, style } = card.current;
    style.left = `${Math.max(0, Math.min(at.x + GAP, innerWidth - offsetWidth - GAP))}px`;
    style.top = `${at.y + GAP + offsetHeight < innerHeight ? at.y + GAP : Math.max(0, at.y - GAP - offsetHeight)}px`;
  }, [at]);
  return (
    <div ref={card} role="tooltip" className={styles.card}>
      {target.kind === 'edge' ? <EdgeList edges={target.edge.members} /> : <BoxSummary box={target.box} />}
    </div>
  );
}

function BoxSummary({ box }: { box: SceneBox }): ReactNode {
  const details = [
    box.size > 0 && `holds ${countOf(box.size, 'resource')}`,
    box.resource && placeText(box.resource),
  ];
  return (
    <p>
      {box.resource ? <RefText resource={box.resource.ref} /> : nameOfBox(box)}
      <small>{details.filter(Boolean).join(' · ')}</small>
    </p>
  );
}

function EdgeList({ edges }: { edges: GraphEdge[] }): ReactNode {
  return (
    <>
      {edges.slice(0, MOST_EDGES_LISTED).map((edge, index) => (
        <p key={index}>
          <RefText resource={edge.from} /> <b>{verbOf(edge)}</b> <RefText resource={edge.to} />
          <small>{[edge.change, causeOf(edge), placeText(edge)].filter(Boolean).join(' · ')}</small>
        </p>
      ))}
      {edges.length > MOST_EDGES_LISTED && (
        <small>and {edges.length - MOST_EDGES_LISTED} more; click to list them</small>
      )}
    </>
  );
}
