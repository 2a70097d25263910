import { create } from 'd3';
import type { Ref } from '../../../src-shared/diagnostic';
import { nameOfBox } from '../../../src-shared/graph/box-tree';
import { buildPictureView } from '../../../src-shared/graph/declutter';
import { layOut, layOutToFit, type Elk } from '../../../src-shared/graph/layout';
import { emptinessOf } from '../../../src-shared/graph/legend';
import type { ViewOptions } from '../../../src-shared/graph/options';
import { writeRemarks } from '../../../src-shared/graph/page';
import { PALETTES } from '../../../src-shared/graph/palette';
import type { SceneBox, SceneEdge } from '../../../src-shared/graph/scene';
import { translation } from '../../../src-shared/graph/shapes';
import { Sheet, SHEET_MARGIN } from '../../../src-shared/graph/sheet';
import type { StandaloneGraph } from '../../../src-shared/graph/standalone';
import { closedAbove, type View } from '../../../src-shared/graph/view';
import { countOf } from '../../../src-shared/wording';
import { Camera, ZOOM_STEP } from '../camera';
import styles from '../canvas.module.css';
import { keepPlace, nearestTo, type ShownLayout } from '../keep-place';
import { DIRECTIONS, handleOf, neighbourOf } from '../neighbour';
import { elementId, hitOf, Painter, shapeElement, type Hit } from '../painter';
import { withDepth, withToggled } from '../view-changes';
import { causeOf, placeText, verbOf } from '../wording';
import { button, element } from './elements';

const HINT = 'Click a box to open or close it, or a line to see what it stands for.';
const MOST_EDGES_LISTED = 100;

/** The window's graph without the window: the same views, layout, painter and camera. */
export class Viewer {
  private readonly svg = create('svg').attr('role', 'tree').attr('aria-label', 'Graph').attr('tabindex', 0);
  private readonly legend = create('svg').attr('role', 'img').attr('aria-label', 'Legend');
  private readonly details = element('div', { className: 'details', role: 'status', tabIndex: 0 }, HINT);
  private readonly camera: Camera;
  private readonly painter: Painter;
  private options: ViewOptions;
  private shown: ShownLayout | undefined;
  private selected: string | undefined;

  constructor(
    private readonly data: StandaloneGraph,
    private readonly elk: Elk,
  ) {
    this.options = data.view;
    const world = this.svg.attr('class', styles.canvas ?? null).append('g');
    const [canvas, group, legend] = [this.svg.node(), world.node(), this.legend.node()];
    if (!canvas || !group || !legend) throw new Error('This browser cannot draw SVG.');
    document.body.append(element('main', {}, canvas), element('footer', {}, this.details, legend));
    this.camera = new Camera(canvas, (transform) => world.attr('transform', transform.toString()));
    this.painter = new Painter(group, (box) => elementId('box', box));
    canvas.onclick = ({ target }) => this.onClick(hitOf(target));
    canvas.onpointerover = ({ target }) => this.emphasise(hitOf(target));
    canvas.onkeydown = (event) => this.onKeyDown(event);
  }

  get buttons(): HTMLElement[] {
    return [
      button('Close boxes', () => void this.show(withDepth(this.options, undefined))),
      button('Zoom out', () => this.camera.zoomBy(1 / ZOOM_STEP)),
      button('Zoom in', () => this.camera.zoomBy(ZOOM_STEP)),
      button('Fit', () => this.shown && this.camera.fit(this.shown.scene)),
    ];
  }

  async show(options = this.options): Promise<void> {
    this.options = options;
    const view = buildPictureView(this.data.graph, options);
    const flow = this.shown?.flow;
    const layout = await (flow ? layOut(view, this.elk, flow) : layOutToFit(view, this.elk));
    if (options !== this.options) return;
    const before = this.shown;
    this.shown = { ...layout, options, subject: String(options.depth) };
    this.painter.paint(layout.scene, PALETTES[this.data.theme]);
    this.drawLegend(view);
    keepPlace(this.camera, before, this.shown);
    this.emphasise();
    const emptiness = emptinessOf(view);
    if (emptiness) this.details.replaceChildren(emptiness);
  }

  async find(ref: Ref): Promise<void> {
    const { graph } = this.data;
    const isDrawn = this.shown?.scene.view.standIns.has(ref);
    const options = isDrawn ? this.options : { ...this.options, showEmpty: true };
    await this.show(withToggled(options, closedAbove(ref, graph, options), true));
    const box = this.shown?.scene.boxes.find(({ id }) => id === ref);
    if (!box) return this.details.replaceChildren(`${ref} is not in this view.`);
    this.select(box);
    this.camera.centre(handleOf(box));
    this.svg.node()?.focus();
  }

  private onClick(hit: Hit | undefined): void {
    if (hit?.kind === 'edge') return this.listEdges(hit.edge);
    this.select(hit?.box);
    // Most of an open box is backdrop.
    if (hit && (hit.kind === 'sign' || !hit.box.open)) this.toggle(hit.box);
  }

  private onKeyDown(event: KeyboardEvent): void {
    const boxes = this.shown?.scene.boxes ?? [];
    const current = boxes.find(({ id }) => id === this.selected);
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const next = current ? neighbourOf(current, direction, boxes) : nearestTo(this.camera.visible, boxes);
      this.select(next ?? current);
      if (next) this.camera.reveal(handleOf(next));
    } else if (current && (event.key === ' ' || event.key === 'Enter')) this.toggle(current);
    else return;
    event.preventDefault();
  }

  private toggle({ id, size, open }: SceneBox): void {
    if (size > 0) void this.show(withToggled(this.options, [id], !open));
  }

  private select(box: SceneBox | undefined): void {
    this.selected = box?.id;
    this.svg.attr('aria-activedescendant', box ? elementId('box', box.id) : null);
    const facts = box && [
      nameOfBox(box),
      box.size > 0 && `holds ${countOf(box.size, 'resource')}`,
      placeText(box.resource ?? {}),
    ];
    this.details.replaceChildren(facts?.filter(Boolean).join(' · ') ?? HINT);
    this.emphasise();
  }

  private listEdges({ members }: SceneEdge): void {
    const lines = members
      .slice(0, MOST_EDGES_LISTED)
      .map((edge) =>
        [`${edge.from} ${verbOf(edge)} ${edge.to}`, causeOf(edge), placeText(edge)]
          .filter(Boolean)
          .join(' · '),
      );
    if (members.length > lines.length) lines.push(`and ${members.length - lines.length} more`);
    this.details.replaceChildren(...lines.map((line) => element('p', {}, line)));
  }

  private emphasise(hovered?: Hit): void {
    this.painter.emphasise({ selected: this.selected, cursor: this.selected, hovered });
  }

  private drawLegend(view: View): void {
    const palette = PALETTES[this.data.theme];
    const sheet = new Sheet(document.body.clientWidth - 2 * SHEET_MARGIN, palette);
    writeRemarks(sheet, view, palette);
    const { width, height, layers } = sheet.finish('Legend');
    const size = [width, height].map((length) => length - 2 * SHEET_MARGIN);
    this.legend
      .attr('viewBox', [SHEET_MARGIN, SHEET_MARGIN, ...size].join(' '))
      .attr('width', size[0] ?? 0)
      .selectChildren()
      .remove();
    for (const { at, shapes } of layers)
      this.legend
        .append('g')
        .attr('transform', translation(at))
        .node()
        ?.append(...shapes.map(shapeElement));
  }
}
