import { columnsOf, mapOf } from '../code-map';
import {
  aside,
  at,
  basisBlocks,
  code,
  joined,
  listing,
  paragraph,
  section,
  table,
  whichNodes,
  type Block,
  type Page,
  type Words,
} from '../pages/page';
import { countOf, listOf } from '../wording';
import type { Handbook, ModuleEntry } from './description';
import { chapterBlocks, countsOf, itemBlocks } from './description-page';

const ROWS_OF_THE_MAP = 24;

const idOf = (index: number): string => `role-${index + 1}`;

function introduction({ revision, puppet, chapters, modules, madeUp, basis }: Handbook): Block[] {
  const own = modules.filter(({ isOwn }) => isOwn).length;
  return [
    paragraph(
      `${countOf(basis.nodes, 'known node')} in ${countOf(chapters.length, 'role')}, `,
      `built from ${countOf(own, 'module')} of its own and ${modules.length - own} of others. `,
      `This is what their catalogs hold, compiled as Puppet ${puppet}${revision ? ` from the ${revision}` : ''}. `,
      'No machine was asked. Secrets, and values that are named like one, are masked. A password that nothing marks may still show.',
      madeUp > 0 ? ` The facts of ${countOf(madeUp, 'node')} are made up.` : '',
    ),
    ...basisBlocks(basis),
    ...(basis.failed.length > 0 ? [aside('To see what they lack, run ', code('catwalk nodes'), '.')] : []),
  ];
}

function roles({ chapters }: Handbook): Block[] {
  const rows = chapters.map(({ name, nodes, failed, items }, index): Words[] => {
    const services = items.filter(({ topic, detail }) => topic === 'service' && !detail.includes('stopped'));
    const all = [...new Set([...nodes, ...failed])];
    return [
      [{ kind: 'link', text: name, id: idOf(index) }],
      [listOf(all, 2), failed.length > 0 ? ` (${failed.length} without a catalog)` : ''],
      [listOf([...new Set(services.map(({ label }) => label))], 6)],
    ];
  });
  return listing('Roles', ['Role', 'Nodes', 'Its own services'], rows, { id: 'roles' });
}

function layout({ manifest, modulePath, hierarchy, modules, missingModules }: Handbook): Block[] {
  const moduleList = (title: string, listed: ModuleEntry[]): Block[] =>
    listing(
      title,
      ['Module', 'Version', 'Used on'],
      listed.map(({ name, path, version = '', nodes }) => [
        [code(path === '' ? name : path)],
        [version],
        [nodes > 0 ? countOf(nodes, 'node') : 'no known node'],
      ]),
      { isFolded: listed.length > 20 },
    );
  const levels = hierarchy.map((path): Words[] => [[code(path)]]);
  const blocks = [
    paragraph(
      'Every compile starts at ',
      code(manifest),
      '. Modules are looked for in ',
      ...joined(modulePath.map(code)),
      '.',
    ),
    ...(missingModules.length > 0 ? [aside(`Named, but not at hand: ${listOf(missingModules, 20)}.`)] : []),
    ...section('Hiera', levels.length > 0 ? [table(['Tried in this order'], levels)] : []),
    ...moduleList(
      'Its own modules',
      modules.filter(({ isOwn }) => isOwn),
    ),
    ...moduleList(
      'Modules of others',
      modules.filter(({ isOwn }) => !isOwn),
    ),
  ];
  return section('Where things are', blocks, { id: 'layout' });
}

export function handbookPage(handbook: Handbook): Page {
  const { name, map, common, chapters, errors, basis } = handbook;
  const columns = columnsOf([...mapOf(map).values()], ROWS_OF_THE_MAP);
  const counts = countsOf(common);
  const whole = chapters.find(({ failed, nodes }) => nodes.some((node) => !failed.includes(node)));
  const shared = [
    paragraph(
      whole ? 'All nodes that compile get' : 'As far as they could be evaluated, all nodes get',
      ` ${counts || 'this'}. The chapters on the roles leave it out.`,
    ),
    ...itemBlocks(common, (whole ?? chapters.find(({ items }) => items.length > 0))?.nodes[0] ?? ''),
  ];
  const beyond = common.length > 0 ? ' beyond what every node gets' : '';
  return {
    title: `Handbook of ${name}`,
    blocks: [
      ...introduction(handbook),
      ...roles(handbook),
      ...section('Map', columns.length > 1 ? [{ kind: 'map', columns }] : [], { id: 'map' }),
      ...layout(handbook),
      ...listing(
        'What is broken',
        ['First error', 'At', 'Nodes'],
        errors.map(({ message, place, nodes }) => [[message], at(place), [whichNodes(nodes, basis.nodes)]]),
        { id: 'errors' },
      ),
      ...section('On every node', common.length > 0 ? shared : [], { id: 'common' }),
      ...chapters.flatMap((chapter, index) =>
        section(chapter.name, chapterBlocks(chapter, beyond), { id: idOf(index) }),
      ),
    ],
  };
}
