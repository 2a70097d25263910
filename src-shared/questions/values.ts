/** A Hiera key's answers across the fleet. */
import type { Basis } from '../basis';
import type { Json } from '../catalog';
import type { Place } from '../diagnostic';
import { showJson } from '../json';
import {
  at,
  basisBlocks,
  code,
  joined,
  paragraph,
  table,
  whichNodes,
  type Page,
  type Words,
} from '../pages/page';
import { countOf } from '../wording';

export interface DistinctValue {
  found: boolean;
  value: Json;
  /** Why the lookup fails on these nodes. */
  error?: string;
  /** It holds a secret. Secrets are told apart only by where they are written. */
  masked?: true;
  nodes: string[];
  /** The entries that gave it, on any of the nodes. */
  places: Place[];
}

export interface FleetValues {
  key: string;
  /** The commonest first. */
  values: DistinctValue[];
  basis: Basis;
}

const PLACES_SHOWN = 3;

function answerOf({ found, value, error }: DistinctValue): Words {
  if (error !== undefined) return [`fails: ${error}`];
  return found ? [code(showJson(value))] : ['no value'];
}

export function valuesPage({ key, values, basis }: FleetValues): Page {
  const rows = values.map((each): Words[] => {
    const more = each.places.length - PLACES_SHOWN;
    const places = joined(each.places.slice(0, PLACES_SHOWN).flatMap((place) => at(place)));
    return [
      answerOf(each),
      [whichNodes(each.nodes, basis.nodes)],
      more > 0 ? [...places, ` and ${more} more`] : places,
    ];
  });
  const count = values.filter(({ found }) => found).length;
  const secrecy = values.some(({ masked }) => masked)
    ? ' Secrets are told apart only by where they are written.'
    : '';
  return {
    title: key,
    blocks: [
      paragraph(
        count === 0 ? 'No node has a value for it.' : `It has ${countOf(count, 'distinct value')}.${secrecy}`,
      ),
      table(['Value', 'Nodes', 'From'], rows),
      ...basisBlocks(basis),
    ],
  };
}
