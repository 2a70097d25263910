import { expect, test } from 'vitest';
import { atlasOf } from '../../src-main/export/graph/atlas/atlas';
import { startElk } from '../../src-main/export/graph/elk';
import { writePdf } from '../../src-main/export/graph/pdf';
import { DEFAULT_VIEW } from '../../src-shared/graph/options';
import type { Drawing } from '../../src-shared/graph/shapes';
import { graphFor } from './support';

const graph = graphFor(`
  define part { notify { "in \${title}": } }
  class db { package { 'mysql': } -> service { 'mysql': } }
  class app { 60.each |$n| { part { "p\${n}": require => Service['mysql'] } } }
  class long { 14.each |$n| { exec { "/bin/step\${n}": before => Exec["/bin/step\${$n + 1}"] } } exec { '/bin/step14': } }
  include db, app, long
`);
const { pages } = await atlasOf(graph, { theme: 'light', view: DEFAULT_VIEW }, await startElk());

const textsOf = ({ layers }: Drawing) =>
  layers.flatMap(({ shapes }) => shapes.flatMap((shape) => (shape.shape === 'text' ? shape.text : [])));
const texts = pages.map(({ drawing }) => textsOf(drawing));
const pageOf = (bookmark: string) => pages.findIndex((page) => page.bookmark === bookmark) + 1;

test('has an overview, a page for each class and an index, all as wide as a small screen', () => {
  const chapters = pages.filter(({ bookmark, under }) => bookmark && !under).map(({ bookmark }) => bookmark);
  expect(chapters).toEqual(['Overview', 'app', 'db', 'long', 'Index']);
  expect(pages.length).toBeLessThan(12);
  expect(new Set(pages.map(({ drawing }) => drawing.width))).toEqual(new Set([1280]));
});

test('the index leads from every resource to a page that draws it', () => {
  const index = texts.slice(pageOf('Index') - 1).flat();
  const drawn = graph.resources.filter(({ ref }) => !/^(Class|Stage)/.test(ref));
  expect(drawn).toHaveLength(137);
  for (const { ref } of drawn)
    expect(texts[Number(index[index.indexOf(ref) - 1]) - 1]).toContain(/\[(.*)\]/.exec(ref)![1]);
});

test('a closed box links to its page, and an edge that leaves a page is spelt out with a link', () => {
  expect(texts[0]).toContain(`Class · 2 · page ${pageOf('db')}`);
  expect(pages[0]!.drawing.links.map(({ page }) => page)).toContain(pageOf('db'));
  expect(texts[pageOf('db') - 1]!.slice(-3)).toEqual([
    'Service[mysql]',
    'before',
    `app (p. ${pageOf('app')})`,
  ]);
  expect(pages[pageOf('db') - 1]!.drawing.links.at(-1)!.page).toBe(pageOf('app'));
});

test('the PDF has those pages, their links and their bookmarks', async () => {
  const pdf = Buffer.from(await writePdf(pages)).toString('latin1');
  expect(pdf.match(/\/Type \/Page\n/g)).toHaveLength(pages.length);
  expect(pdf).toContain(`/D (page-${pageOf('db')})`);
  expect(pdf).toContain('/Title (long)');
});

test('the index has a class before its subclasses, and edges both ways are said to be no cycle', async () => {
  const nested = graphFor(`
    class web { 50.each |$n| { notify { "web \${n}": } } Notify['web 0'] -> Class['web::site'] -> Notify['web 1'] }
    class web::site { 50.each |$n| { notify { "site \${n}": } } }
    include web, web::site
  `);
  const atlas = await atlasOf(nested, { theme: 'light', view: DEFAULT_VIEW }, await startElk());
  const all = atlas.pages.flatMap(({ drawing }) => textsOf(drawing));
  expect(all.filter((text) => text.startsWith('Class[Web'))).toEqual(['Class[Web]', 'Class[Web::Site]']);
  expect(all.join()).toContain('both before and after');
  expect(texts.join()).not.toContain('both before and after');
});
