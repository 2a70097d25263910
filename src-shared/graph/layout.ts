import type { ElkNode } from 'elkjs/lib/elk-api';
import { cycleScene } from './cycle-scene';
import { elkInput } from './elk-input';
import { sceneFromElk } from './elk-scene';
import { gridScene } from './grid-scene';
import type { Flow, Scene, Size } from './scene';
import type { View } from './view';

/** Runs ELK somewhere. It rejects when ELK fails or takes too long. */
export type Elk = (graph: ElkNode) => Promise<ElkNode>;

export interface GraphLayout {
  scene: Scene;
  flow?: Flow;
  /** Why the boxes are in a plain grid, if they are. */
  fallback?: string;
}

const MOST_BOXES_FOR_ELK = 3_000;
/** More do not fit a page either way. */
const MOST_BOXES_TO_TURN = 150;

/** A page is as wide as a small screen, and as tall as upright paper of that width. */
export const PAGE_ROOM: Size = { width: 1256, height: 1600 };

/** Above 1 for what does not fit. */
export const shareOfPage = ({ width, height }: Size): number =>
  Math.max(width / PAGE_ROOM.width, height / PAGE_ROOM.height);

/** From left to right, unless that is too wide for a page and a downward flow fits it better. */
export async function layOutToFit(view: View, elk: Elk): Promise<GraphLayout> {
  const across = await layOut(view, elk, 'right');
  if (!across.flow || across.scene.width <= PAGE_ROOM.width || view.boxes.length > MOST_BOXES_TO_TURN)
    return across;
  const down = await layOut(view, elk, 'down');
  return down.flow && shareOfPage(down.scene) < shareOfPage(across.scene) ? down : across;
}

export async function layOut(view: View, elk: Elk, flow: Flow): Promise<GraphLayout> {
  if (view.scope.kind === 'cycle') return { scene: cycleScene(view) };
  if (view.boxes.length > MOST_BOXES_FOR_ELK) {
    return {
      scene: gridScene(view),
      fallback: `there are more than ${MOST_BOXES_FOR_ELK.toLocaleString('en')} boxes`,
    };
  }
  const input = elkInput(view, flow);
  try {
    return { scene: sceneFromElk(view, input, await elk(input.root)), flow };
  } catch (error) {
    return { scene: gridScene(view), fallback: error instanceof Error ? error.message : String(error) };
  }
}
