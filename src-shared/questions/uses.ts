/** What one thing in a codebase reaches. */
import { describeShortfalls, type Basis } from '../basis';
import type { Place, Ref } from '../diagnostic';
import type { EditEffect } from '../edit-effect';
import {
  aside,
  at,
  basisBlocks,
  code,
  listing,
  paragraph,
  section,
  table,
  warning,
  whichNodes,
  type Block,
  type Page,
  type Words,
} from '../pages/page';
import { countOf, listOf } from '../wording';

/** A name that fits several is taken for the first. */
export const THING_KINDS = [
  'class',
  'define',
  'function',
  'module',
  'template',
  'file',
  'key',
  'fact',
] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface Thing {
  kind: ThingKind;
  name: string;
  /** Its definition, file or folder. */
  place?: Place;
}

export interface ReachedResource {
  /** An export starts with `@@`. */
  ref: Ref;
  place: Place;
  /** The thing declares it, or has a say in whether it exists or what it is called. */
  existence: boolean;
  /** Those whose values it goes into. */
  parameters: string[];
  /** The code takes more facts at once than this one, and may or may not use it. */
  possibly?: true;
}

export interface Uses {
  thing: Thing;
  /** Other things of the same name. */
  others: Thing[];
  /** Those that it reaches, if only by being read. */
  nodes: string[];
  /** Where it is named or, for a key, also set. */
  sites: { place: Place; nodes: string[] }[];
  /** Without classes and defines. Each group's resources are reached on just those nodes. */
  groups: { nodes: string[]; resources: ReachedResource[] }[];
  basis: Basis;
}

export const THING_TITLES: Record<ThingKind, string> = {
  class: 'class',
  define: 'defined type',
  function: 'function',
  module: 'module',
  template: 'template',
  file: 'file',
  key: 'Hiera key',
  fact: 'fact',
};

function howReached({ existence, parameters, possibly }: ReachedResource, { kind }: Thing): string {
  const whole = ['class', 'define', 'module'].includes(kind)
    ? 'declared through it'
    : 'its title or existence';
  return (possibly ? 'possibly ' : '') + (existence ? whole : parameters.join(', '));
}

const OPEN_GROUPS = 5;

const asFarAs = (basis: Basis): string =>
  describeShortfalls(basis).length > 0 ? ', as far as they could be evaluated' : '';

export function usesPage({ thing, others, nodes, sites, groups, basis }: Uses, deletion: Block[] = []): Page {
  const resources = new Set(groups.flatMap((group) => group.resources.map(({ ref }) => ref)));
  const reach =
    nodes.length === 0
      ? `None of the known nodes reaches it${asFarAs(basis)}. Code that none of them runs may still name it.`
      : resources.size === 0
        ? `It is read for ${whichNodes(nodes, basis.nodes)}, and no resource is made from it.`
        : `It reaches ${countOf(resources.size, 'resource')}, on ${whichNodes(nodes, basis.nodes)}.`;
  const namesakes = others.map(({ kind }) => `a ${THING_TITLES[kind]}`);
  const lists = groups.flatMap((group, index) => {
    const [node = ''] = group.nodes;
    const rows = group.resources.map((each): Words[] => [
      [{ kind: 'resource', text: each.ref, ref: each.ref, node }],
      [howReached(each, thing)],
      at(each.place),
    ]);
    const title = `On ${whichNodes(group.nodes, basis.nodes)}`;
    return listing(title, ['Resource', 'How', 'Declared at'], rows, { isFolded: index >= OPEN_GROUPS });
  });
  const isFile = thing.place?.file === thing.name;
  return {
    title: `The ${THING_TITLES[thing.kind]} ${thing.name}`,
    blocks: [
      paragraph(reach, ...(thing.place && !isFile ? [' It is at ', ...at(thing.place), '.'] : [])),
      ...(namesakes.length > 0 ? [aside(`There is also ${listOf(namesakes)} of this name.`)] : []),
      ...listing(
        thing.kind === 'key' ? 'Set or looked up at' : 'Used at',
        ['Place', 'Nodes'],
        sites.map((site) => [at(site.place), [whichNodes(site.nodes, basis.nodes) || 'no known node']]),
      ),
      ...lists,
      ...deletion,
      ...basisBlocks(basis),
    ],
  };
}

/** `effect` is a sentence if the deletion could not be tried. */
export function deletionBlocks(effect: EditEffect | string): Block[] {
  const title = 'If it were deleted';
  if (typeof effect === 'string') return section(title, [aside(effect)]);
  const { harmed, changed, unevaluated, changes, basis } = effect;
  const some = (nodes: string[], verb: string): string[] =>
    nodes.length > 0 ? [`It would ${verb} ${whichNodes(nodes, basis.nodes)}.`] : [];
  const verdict = [...some(harmed, 'break'), ...some(changed, 'change')].join(' ');
  const rows = changes.map(({ sign, summary, nodes }): Words[] => [
    [code(`${sign} ${summary}`)],
    [whichNodes(nodes, basis.nodes)],
  ]);
  return section(title, [
    ...(verdict ? [paragraph(verdict)] : []),
    ...(unevaluated.length > 0 ? [warning(`Its effect on ${listOf(unevaluated)} was not evaluated.`)] : []),
    ...(verdict || unevaluated.length > 0
      ? []
      : [paragraph(`The known nodes would not change${asFarAs(basis)}.`)]),
    ...(rows.length > 0 ? [table(['Change', 'Nodes'], rows)] : []),
  ]);
}
