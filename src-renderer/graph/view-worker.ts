/** Works out views away from the page's thread: on a large catalog that takes longer than a keystroke may. */
import { buildPictureView } from '../../src-shared/graph/declutter';
import type { Graph } from '../../src-shared/graph/graph';
import type { ViewOptions } from '../../src-shared/graph/options';
import type { View } from '../../src-shared/graph/view';

/** `graph` is left out while it is the same as before. */
export interface ViewRequest {
  graph?: Graph;
  options: ViewOptions;
}

export type ViewReply = { view: View } | { fault: string };

let latest: Graph | undefined;

function reply({ graph = latest, options }: ViewRequest): ViewReply {
  latest = graph;
  try {
    return graph ? { view: buildPictureView(graph, options) } : { fault: 'There is no graph.' };
  } catch (error) {
    return { fault: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<ViewRequest>) => postMessage(reply(data)));
