import Elk from 'elkjs/lib/elk.bundled.js';
import fc from 'fast-check';
import PdfDocument from 'pdfkit';
import { expect, test } from 'vitest';
import { readFont, WEIGHTS } from '../../src-main/export/graph/fonts';
import { layOut, layOutToFit } from '../../src-shared/graph/layout';
import type { Point, Rect, Scene } from '../../src-shared/graph/scene';
import { fitText, textWidth } from '../../src-shared/graph/text';
import { STAGE_CYCLE, viewFor, WEB_SERVER } from './support';

const elk = new Elk();
const SLACK = 1.5;

const overlaps = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (box: Rect, { x, y }: Point, slack: number) =>
  x >= box.x - slack &&
  x <= box.x + box.width + slack &&
  y >= box.y - slack &&
  y <= box.y + box.height + slack;
const onBorder = (box: Rect, point: Point) => holds(box, point, SLACK) && !holds(box, point, -SLACK);

function expectTidy({ boxes, edges, view, ...size }: Scene) {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  for (const box of boxes) {
    const container = byId.get(box.parent!) ?? { x: 0, y: 0, ...size };
    expect(
      [box, { x: box.x + box.width, y: box.y + box.height }].every((corner) => holds(container, corner, 0)),
    ).toBe(true);
    expect(
      boxes.filter((other) => other !== box && other.parent === box.parent && overlaps(box, other)),
    ).toEqual([]);
  }
  expect(edges).toHaveLength(view.edges.length);
  for (const { from, to, points } of edges) {
    expect(onBorder(byId.get(from)!, points[0]!), `${from} -> ${to} starts on its box`).toBe(true);
    expect(onBorder(byId.get(to)!, points.at(-1)!), `${from} -> ${to} ends on its box`).toBe(true);
  }
}

test('in any graph, boxes nest without overlap and every edge joins its two boxes', async () => {
  const refs = [
    'Stage[pre]',
    'Class[A]',
    'Class[B]',
    'Class[C]',
    'Notify[a]',
    'Notify[b]',
    'Notify[c1]',
    'Notify[c2]',
    'Notify[d]',
  ];
  const ref = fc.constantFrom(...refs).map((each) => each.replace(/\[(.*)\]/, "['$1']"));
  const base = `stage { 'pre': } class a { notify { 'a': } } class c { notify { ['c1', 'c2']: } } class b { contain c notify { 'b': } }
    class { 'a': stage => 'pre' } include b notify { 'd': }`;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(ref, fc.constantFrom('->', '~>'), ref), { maxLength: 7 }),
      fc.integer({ min: 0, max: 3 }),
      fc.constantFrom('right', 'down'),
      async (arrows, depth, flow) => {
        const view = viewFor([base, ...arrows.map((arrow) => arrow.join(' '))].join('\n'), {
          depth,
          showImplied: true,
        });
        const { scene, fallback } = await layOut(view, (graph) => elk.layout(graph), flow);
        expect(fallback).toBeUndefined();
        expectTidy(scene);
      },
    ),
    { seed: 9, numRuns: 40 },
  );
});

test('when ELK fails, the boxes go in a grid and the reason is given', async () => {
  const { scene, fallback } = await layOutToFit(viewFor(WEB_SERVER), () =>
    Promise.reject(new Error('it took too long')),
  );
  expect(fallback).toBe('it took too long');
  expectTidy(scene);
});

test('a cycle reads from the top, with each step explained beside its edge', async () => {
  const view = viewFor(STAGE_CYCLE, { scope: { kind: 'cycle', index: 0 } });
  const { scene } = await layOutToFit(view, () => Promise.reject(new Error('not needed')));
  const { steps } = view.cycles[0]!;
  expect(scene.boxes.toSorted((a, b) => a.y - b.y).map(({ resource }) => resource?.ref)).toEqual(
    steps.map(({ from }) => from),
  );
  for (const [index, { note }] of scene.edges.entries()) expect(note?.join(' ')).toContain(steps[index]!.to);
});

test('the table of widths agrees with the font', () => {
  for (const weight of WEIGHTS) {
    const pdf = new PdfDocument().font(readFont(weight, 'woff'), 100);
    for (let code = 32; code < 127; code++) {
      const character = String.fromCharCode(code);
      expect(textWidth(character, { size: 100, weight })).toBe(Math.round(pdf.widthOfString(character)));
    }
  }
});

test('a long title is shortened in the middle', () => {
  const font = { size: 12, weight: 400 } as const;
  const fitted = fitText(`/etc/${'deep/'.repeat(40)}site.conf`, font, 200);
  expect(fitted).toMatch(/^\/etc\/.*….*site\.conf$/);
  expect(textWidth(fitted, font)).toBeLessThanOrEqual(200);
});
