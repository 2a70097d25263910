/** A graph as a book: an overview, a page for each module or class, and an index. */
import { groupBy, uniqueBy } from '../../../../src-shared/collections';
import { FONTS } from '../../../../src-shared/graph/box-metrics';
import { boxesAbove, nameOfBox, type BoxTree, type TreeBox } from '../../../../src-shared/graph/box-tree';
import type { ViewEdge } from '../../../../src-shared/graph/bundles';
import { buildPictureView } from '../../../../src-shared/graph/declutter';
import type { Graph } from '../../../../src-shared/graph/graph';
import { PAGE_ROOM, type Elk } from '../../../../src-shared/graph/layout';
import type { ViewOptions } from '../../../../src-shared/graph/options';
import { subtitleOf, widthForScene, writeRemarks, type PageOptions } from '../../../../src-shared/graph/page';
import { PALETTES, type Palette } from '../../../../src-shared/graph/palette';
import type { Drawing } from '../../../../src-shared/graph/shapes';
import { Sheet, SHEET_MARGIN, type Span } from '../../../../src-shared/graph/sheet';
import { fitText } from '../../../../src-shared/graph/text';
import { basisOf, type View } from '../../../../src-shared/graph/view';
import { countOf, listOf } from '../../../../src-shared/wording';
import type { PdfPage } from '../pdf';
import { planPlates, type Plate } from './plan';

const WIDTH = PAGE_ROOM.width - SHEET_MARGIN;
const LEAST_HEIGHT = 400;
const INDEX = { columns: 3, rows: 80, gutter: 32, numberWidth: 34 };
const WIDEST_NAME = 420;
const ALPHABET = new Intl.Collator('en', { numeric: true });

const KEY = [
  'A closed box says how many resources it holds, and leads to the page that opens it. The index has every resource.',
  'A badge such as "after 2" counts edges that are not drawn. They are spelt out below the picture.',
];
const NO_CYCLE =
  'An edge may meet only a part of what a name holds, so a name can stand both before and after.';

/** Without its closing bracket, a class comes before those whose names begin with its own. */
const sortKeyOf = (box: TreeBox): string => nameOfBox(box).replace(/]$/, '');

const shortName = (box: TreeBox): string => {
  if (box.kind === 'module') return `module ${box.label}`;
  if (box.kind === 'batch') return `${box.label} (${box.children.length})`;
  return box.caption === 'Class' ? box.label : nameOfBox(box);
};

/** A batch is known only by what holds it. */
function titleOf(subjects: TreeBox[]): string {
  const holder = subjects[0]?.kind === 'batch' ? subjects[0].parent : undefined;
  return (holder ? `${shortName(holder)}: ` : '') + listOf(subjects.map(shortName), 2);
}

/** From the side of the box that counts the edge. */
function verbOf({ hub, kind, refresh, back, mark }: ViewEdge): string {
  const verbs =
    kind === 'containment'
      ? { from: 'contains', to: 'inside' }
      : refresh
        ? { from: 'refreshes', to: 'refreshed by' }
        : { from: 'before', to: 'after' };
  return (back ? 'interleaves with' : verbs[hub ?? 'from']) + (mark ? ` (${mark})` : '');
}

const commaSeparated = (spans: Span[]): Span[] =>
  spans.map((span, index) => (index < spans.length - 1 ? { ...span, text: `${span.text},` } : span));

class Atlas {
  /** Where each box is opened, or else where it is drawn. */
  private readonly pages = new Map<string, number>();
  private readonly entries: TreeBox[];
  private readonly palette: Palette;
  private readonly pageCount: number;

  constructor(
    private readonly plates: Plate[],
    private readonly tree: BoxTree,
    private readonly overview: View,
    private readonly options: PageOptions,
  ) {
    this.palette = PALETTES[options.theme];
    plates.forEach(({ scene }, index) => scene.view.boxes.forEach(({ id }) => this.pages.set(id, index + 1)));
    this.entries = [...tree.byId.values()]
      .filter(({ kind }) => kind !== 'batch')
      .sort((a, b) => ALPHABET.compare(sortKeyOf(a), sortKeyOf(b)));
    this.pageCount = plates.length + Math.ceil(this.entries.length / (INDEX.columns * INDEX.rows));
  }

  write(): PdfPage[] {
    const plates = this.plates.map((plate, index): PdfPage => {
      const drawing = this.drawPlate(plate, index + 1);
      const [subject] = plate.subjects;
      const parent = subject?.parent && this.pages.get(subject.parent.id);
      return {
        drawing,
        bookmark: subject ? drawing.title : 'Overview',
        under: parent === 1 ? undefined : parent,
      };
    });
    const index = Array.from({ length: this.pageCount - plates.length }, (_, number) => ({
      drawing: this.drawIndex(number),
      bookmark: number === 0 ? 'Index' : undefined,
    }));
    return [...plates, ...index];
  }

  private startSheet(width: number, title: string, page: number): Sheet {
    const sheet = new Sheet(width, this.palette);
    const text = fitText(title, FONTS.title, width - 260);
    sheet.writeRow([
      { text, font: FONTS.title, fill: this.palette.text, x: 0 },
      { text: 'Overview', page: 1, x: width - 150, endsAt: true },
      ...(this.entries.length > 0 ? [{ text: 'Index', page: this.plates.length + 1, x: width - 134 }] : []),
      { text: `${page} of ${this.pageCount}`, x: width, endsAt: true },
    ]);
    return sheet;
  }

  private drawPlate({ scene, subjects }: Plate, page: number): Drawing {
    const { view } = scene;
    const bookTitle = this.options.title ?? view.node;
    const title = titleOf(subjects) || bookTitle;
    const sheet = this.startSheet(widthForScene(scene, WIDTH), title, page);
    if (subjects.length === 0) {
      sheet.write([{ text: subtitleOf(view, this.options) }]);
      for (const text of KEY) sheet.write([{ text }]);
    } else {
      const above = boxesAbove(subjects[0]).flatMap((box) => [{ text: '›' }, this.linkTo(box, page)]);
      const size = subjects.reduce((sum, box) => sum + box.size, 0);
      sheet.write([{ text: bookTitle }, ...above, { text: `· ${countOf(size, 'resource')}` }]);
    }
    sheet.skip(4);
    const boxes = scene.boxes.map((box) => ({ ...box, page: box.page && this.pages.get(box.id) }));
    sheet.draw({ ...scene, boxes });
    writeRemarks(sheet, { ...view, withheld: [] }, this.palette);
    this.listWithheld(sheet, view, page);
    return sheet.finish(title, LEAST_HEIGHT);
  }

  /** Nothing can be pointed at on paper, so the edges that are only counted are spelt out. */
  private listWithheld(sheet: Sheet, { withheld, boxes }: View, page: number): void {
    if (withheld.length === 0) return;
    const twinsIn = (frame: string): string[] =>
      boxes.filter(({ parent }) => parent === frame).map(({ id }) => id);
    const boxesOf = (ids: string[]): TreeBox[] =>
      [...new Set(ids)].flatMap((id) => this.tree.byId.get(id) ?? boxesOf(twinsIn(id)));
    const nearOf = (edge: ViewEdge): string => edge[edge.hub ?? 'from'];
    const farOf = (edge: ViewEdge): string => (edge.hub === 'to' ? edge.from : edge.to);
    const fans = [...groupBy(withheld, (edge) => JSON.stringify([nearOf(edge), verbOf(edge)])).values()];
    const alike = groupBy(fans, (fan) => JSON.stringify([verbOf(fan[0]), fan.map(farOf).sort()]));
    sheet.skip(12);
    sheet.write([
      { text: 'Edges that are counted, and not drawn', font: FONTS.heading, fill: this.palette.text },
    ]);
    const earlier = new Set(withheld.filter(({ hub }) => hub === 'to').map(farOf));
    if (withheld.some((edge) => edge.hub !== 'to' && earlier.has(farOf(edge))))
      sheet.write([{ text: NO_CYCLE }]);
    const lines = [...alike.values()].map((same) => ({
      fan: same[0],
      near: boxesOf(same.map(([edge]) => nearOf(edge)))
        .map((box) => titleOf([box]))
        .sort(ALPHABET.compare),
    }));
    // A box's lines stand together, and what it waits for comes first.
    const orderOf = ({ near, fan }: (typeof lines)[number]): string =>
      `${near[0]} ${fan[0].hub === 'to' ? 0 : 1}`;
    for (const { fan, near: names } of lines.sort((a, b) => ALPHABET.compare(orderOf(a), orderOf(b)))) {
      const near = names.map((name) => ({
        text: fitText(name, FONTS.note, WIDEST_NAME),
        fill: this.palette.text,
      }));
      const far = boxesOf(fan.map(farOf))
        .map((box) => this.linkTo(box, page))
        .sort((a, b) => ALPHABET.compare(a.text, b.text));
      const verb = { text: verbOf(fan[0]), font: FONTS.heading };
      sheet.write([...commaSeparated(near), verb, ...commaSeparated(uniqueBy(far, ({ text }) => text))], 24);
    }
  }

  private linkTo(box: TreeBox, from: number): Span {
    const page = this.pages.get(box.id);
    const text = fitText(shortName(box), FONTS.note, WIDEST_NAME);
    return page === from ? { text, fill: this.palette.text } : { text: `${text} (p. ${page})`, page };
  }

  private drawIndex(number: number): Drawing {
    const { columns, rows, gutter, numberWidth } = INDEX;
    const entries = this.entries.slice(number * columns * rows, (number + 1) * columns * rows);
    const sheet = this.startSheet(WIDTH, 'Index', this.plates.length + number + 1);
    const types = [...new Set([entries[0], entries.at(-1)].flatMap((box) => box?.caption ?? []))];
    sheet.write([{ text: `${this.options.title ?? this.overview.node} · ${types.join(' to ')}` }]);
    sheet.skip(12);
    const step = (WIDTH + gutter) / columns;
    const height = Math.ceil(entries.length / columns);
    for (let row = 0; row < height; row++) {
      const boxes = entries.filter((_, position) => position % height === row);
      sheet.writeRow(
        boxes.flatMap((box, column) => {
          const page = this.pages.get(box.id);
          const text = fitText(nameOfBox(box), FONTS.note, step - gutter - numberWidth);
          return [
            { text: String(page), page, x: column * step + numberWidth - 10, endsAt: true },
            { text, page, fill: this.palette.text, x: column * step + numberWidth },
          ];
        }),
      );
    }
    return sheet.finish('Index', LEAST_HEIGHT);
  }
}

/** The overview is always the one that the graph's size suggests, whatever was opened. */
export async function atlasOf(
  graph: Graph,
  options: PageOptions & { view: ViewOptions },
  elk: Elk,
): Promise<{ pages: PdfPage[]; fallback?: string }> {
  const view = { ...options.view, depth: undefined, toggled: [] };
  const basis = basisOf(graph, view);
  const overview = buildPictureView(graph, view);
  const plates = await planPlates(basis, overview, elk);
  return {
    pages: new Atlas(plates, basis.tree, overview, options).write(),
    fallback: plates.find(({ fallback }) => fallback)?.fallback,
  };
}
