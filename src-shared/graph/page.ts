import { FONTS } from './box-metrics';
import { caveatsOf, describeScope, omissionsOf } from './legend';
import { PALETTES, type Palette, type ThemeName } from './palette';
import type { Scene } from './scene';
import type { Drawing } from './shapes';
import { Sheet, SHEET_MARGIN } from './sheet';
import type { View } from './view';

export interface PageOptions {
  theme: ThemeName;
  /** In place of the node's name. */
  title?: string;
  revision?: string;
}

const NARROWEST = 640;

/** What a picture is of, beneath its title. */
export const subtitleOf = (
  { scope, node }: Pick<View, 'scope' | 'node'>,
  { title, revision }: PageOptions,
): string => [describeScope(scope), title && node, revision].filter(Boolean).join(' · ');

/** A scene has half a margin of its own. */
export const widthForScene = ({ width }: Scene, least: number): number =>
  Math.max(width - SHEET_MARGIN, least);

/** The legend, and what the picture does not show. */
export function writeRemarks(sheet: Sheet, view: View, palette: Palette): void {
  sheet.drawLegend(view);
  for (const text of caveatsOf(view)) sheet.write([{ text, fill: palette.marks.changed.stroke }]);
  const omissions = omissionsOf(view);
  if (omissions.length > 0) sheet.write([{ text: `Not drawn: ${omissions.join(', ')}.` }]);
}

const POSTER =
  'Below, each of these is opened. Edges from one to another are drawn above, and counted below.';

/** A scene as a picture that stands alone: with a title, its revision and a legend. A large one comes after its `overview`. */
export function composePage(scene: Scene, options: PageOptions, overview?: Scene): Drawing {
  const palette = PALETTES[options.theme];
  const { view } = scene;
  const title = options.title ?? view.node;
  const sheet = new Sheet(
    widthForScene(scene, overview ? widthForScene(overview, NARROWEST) : NARROWEST),
    palette,
  );
  sheet.write([{ text: title, font: FONTS.title, fill: palette.text }]);
  sheet.write([{ text: subtitleOf(view, options) }]);
  sheet.skip(4);
  if (overview) {
    sheet.draw(overview, 'left');
    sheet.drawLegend(overview.view);
    sheet.write([{ text: POSTER, font: FONTS.heading, fill: palette.text }]);
  }
  sheet.draw(scene);
  writeRemarks(sheet, view, palette);
  return sheet.finish(`${title}: ${describeScope(view.scope)}`);
}
