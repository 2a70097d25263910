import type { ElkNode } from 'elkjs/lib/elk-api';
import { cycleScene } from './cycle-scene';
import { elkInput } from './elk-input';
import { sceneFromElk } from './elk-scene';
import { gridScene } from './grid-scene';
import type { Scene } from './scene';
import type { View } from './view';

/** Runs ELK somewhere. It rejects when ELK fails or takes too long. */
export type Elk = (graph: ElkNode) => Promise<ElkNode>;

export interface GraphLayout {
  scene: Scene;
  /** Why the boxes are in a plain grid, if they are. */
  fallback?: string;
}

const MOST_BOXES_FOR_ELK = 3_000;

export async function layOut(view: View, elk: Elk): Promise<GraphLayout> {
  if (view.scope.kind === 'cycle') return { scene: cycleScene(view) };
  if (view.boxes.length > MOST_BOXES_FOR_ELK) {
    return {
      scene: gridScene(view),
      fallback: `there are more than ${MOST_BOXES_FOR_ELK.toLocaleString('en')} boxes`,
    };
  }
  const input = elkInput(view);
  try {
    return { scene: sceneFromElk(view, input, await elk(input.root)) };
  } catch (error) {
    return { scene: gridScene(view), fallback: error instanceof Error ? error.message : String(error) };
  }
}
