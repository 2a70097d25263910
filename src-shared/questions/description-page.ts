import { groupBy } from '../collections';
import {
  aside,
  at,
  basisBlocks,
  code,
  listing,
  paragraph,
  section,
  warning,
  whichNodes,
  type Block,
  type Inline,
  type Page,
  type Words,
} from '../pages/page';
import { countOf, listOf } from '../wording';
import { TOPICS, type Chapter, type Description, type Item, type Topic } from './description';

interface TopicWords {
  title: string;
  one: string;
  columns: readonly [label: string, detail: string, origin: string];
  /** Long, and seldom what a reader comes for. */
  isMinor?: true;
}

const WORDS: Record<Topic, TopicWords> = {
  profile: { title: 'Made of', one: 'class', columns: ['Class', 'What its comment says', 'Defined at'] },
  package: { title: 'Packages', one: 'package', columns: ['Package', 'State', 'From'] },
  service: { title: 'Services', one: 'service', columns: ['Service', 'State', 'From'] },
  port: { title: 'Ports that the catalog names', one: 'port', columns: ['Port', 'Named by', 'From'] },
  user: { title: 'Users and groups', one: 'account', columns: ['Name', 'Details', 'From'] },
  schedule: { title: 'Scheduled jobs', one: 'scheduled job', columns: ['Job', 'When and what', 'From'] },
  key: { title: 'Hiera keys that steer it', one: 'Hiera key', columns: ['Key', 'Value', 'Set at'] },
  file: { title: 'Files', one: 'file', columns: ['Path', 'Details', 'From'], isMinor: true },
  command: { title: 'Commands', one: 'command', columns: ['Exec', 'Runs', 'From'], isMinor: true },
  export: {
    title: 'Exported to other nodes',
    one: 'export',
    columns: ['Resource', '', 'From'],
    isMinor: true,
  },
  other: { title: 'Other resources', one: 'resource', columns: ['Resource', 'State', 'From'], isMinor: true },
  default: {
    title: 'Parameters left at their defaults',
    one: 'default',
    columns: ['Key', 'Default', 'Declared at'],
    isMinor: true,
  },
};

const LONGEST_OPEN = { major: 40, minor: 10 };
const MOST_GROUPS_OF_NODES = 30;
const MOST_VALUES_TOLD_APART = 4;

const labelOf = ({ label, ref }: Item, node: string): Inline =>
  ref === undefined ? code(label) : { kind: 'resource', text: label, ref, node };

const detailOf = ({ topic, detail }: Item): Inline =>
  ['key', 'default', 'command'].includes(topic) ? code(detail) : detail;

/** Many resources name the same port. */
function onePerPort(items: readonly Item[]): Item[] {
  return [...groupBy(items, (item) => (item.topic === 'port' ? item.label : item)).values()].map((same) => ({
    ...same[0],
    detail: same.map(({ detail }) => detail).join('; '),
  }));
}

/** A section for each topic. `node` is one that has the items. */
export function itemBlocks(items: readonly Item[], node: string): Block[] {
  const byTopic = groupBy(onePerPort(items), ({ topic }) => topic);
  return TOPICS.flatMap((topic) => {
    const { title, columns, isMinor } = WORDS[topic];
    const rows = (byTopic.get(topic) ?? []).map((item): Words[] => [
      [labelOf(item, node)],
      [detailOf(item)],
      at(item.place, item.owner),
    ]);
    return listing(title, columns, rows, {
      isFolded: rows.length > LONGEST_OPEN[isMinor ? 'minor' : 'major'],
    });
  });
}

/** Such as "12 packages, 3 services and 40 files". */
export function countsOf(items: readonly Item[]): string {
  const counts = (['package', 'service', 'user', 'schedule', 'file'] as const).flatMap((topic) => {
    const { size } = new Set(items.filter((item) => item.topic === topic).map(({ label }) => label));
    return size > 0 ? countOf(size, WORDS[topic].one) : [];
  });
  return listOf(counts, Infinity);
}

/** By the few that are left out, where that is shorter. */
function headingFor(having: readonly string[], nodes: readonly string[]): string {
  const included = new Set(having);
  const lacking = nodes.filter((node) => !included.has(node));
  return having.length > 2 && lacking.length < having.length
    ? `On all but ${whichNodes(lacking, nodes.length)}`
    : `Only on ${whichNodes(having, nodes.length)}`;
}

/** What has many values, such as each machine's owner, would otherwise take a table for each node. */
function valuesByNode(label: string, variants: Chapter['items'], total: number): Block[] {
  const rows = variants.map((item): Words[] => [
    [whichNodes(item.nodes ?? [], total)],
    [detailOf(item)],
    at(item.place, item.owner),
  ]);
  return listing(`${label}, by node`, ['Nodes', 'Details', 'From'], rows, {
    isFolded: rows.length > LONGEST_OPEN.minor,
  });
}

function differences({ items, nodes }: Chapter): Block[] {
  const uneven = items.filter((item) => item.nodes);
  const varied = [...groupBy(uneven, ({ topic, label }) => `${topic} ${label}`).values()].filter(
    ({ length }) => length > MOST_VALUES_TOLD_APART,
  );
  const told = new Set(varied.flat());
  const rest = uneven.filter((item) => !told.has(item));
  const groups = [...groupBy(rest, (item) => item.nodes?.join('\n')).values()].sort(
    ([a], [b]) => (b.nodes?.length ?? 0) - (a.nodes?.length ?? 0),
  );
  const lists = groups.slice(0, MOST_GROUPS_OF_NODES).flatMap((group) => {
    const having = group[0].nodes ?? [];
    const rows = group.map((item): Words[] => [
      [WORDS[item.topic].one],
      [labelOf(item, having[0] ?? '')],
      [detailOf(item)],
      at(item.place, item.owner),
    ]);
    const isFolded = rows.length > LONGEST_OPEN.minor;
    return listing(headingFor(having, nodes), ['Kind', 'Name', 'Details', 'From'], rows, {
      isFolded,
    });
  });
  const left = groups.length - MOST_GROUPS_OF_NODES;
  const scope = aside(
    uneven.length > 0 ? '' : 'They differ in nothing that is listed here. ',
    'The text of files is not compared.',
    left > 0
      ? ` ${countOf(left, 'smaller set')} of nodes differ too: describe one of those nodes alone.`
      : '',
  );
  const tables = varied.flatMap((variants) => valuesByNode(variants[0].label, variants, nodes.length));
  return nodes.length > 1 ? section('How its nodes differ', [scope, ...lists, ...tables]) : [];
}

/** `beyond` words what the counts leave out. */
export function chapterBlocks(chapter: Chapter, beyond = ''): Block[] {
  const { summary, place, nodes, failed, standsAlone, items, graph } = chapter;
  const isPartial = nodes.some((node) => failed.includes(node));
  const [counts, [node = '']] = [countsOf(items), nodes];
  const who = standsAlone
    ? 'No known node has it, so it was compiled alone, with made-up facts.'
    : `On ${countOf(nodes.length, 'node')}: ${listOf(nodes, 8)}.`;
  const failure = isPartial
    ? 'It does not compile, so this is only as far as it got.'
    : `Left out, for want of a catalog: ${listOf(failed)}.`;
  const picture = graph
    ? [{ kind: 'picture', description: `The order on ${graph.node}`, svg: graph.svg } as const]
    : [];
  return [
    ...(summary ? [paragraph(summary)] : []),
    paragraph(
      who,
      counts && ` It manages ${counts}${beyond}.`,
      ...(place?.file ? [' It is defined at ', ...at(place), '.'] : []),
    ),
    ...(failed.length > 0 ? [warning(failure)] : []),
    ...itemBlocks(
      items.filter((item) => !item.nodes),
      node,
    ),
    ...differences(chapter),
    ...section('What runs after what', picture, { isFolded: true }),
  ];
}

export const descriptionPage = (description: Description): Page => ({
  title: description.name,
  blocks: [...chapterBlocks(description), ...basisBlocks(description.basis)],
});
