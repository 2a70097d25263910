import type { Graph } from '../../src-shared/graph/graph';
import type { ViewOptions } from '../../src-shared/graph/options';
import type { View } from '../../src-shared/graph/view';
import type { ViewReply, ViewRequest } from './view-worker';
import ViewWorker from './view-worker?worker';

/** The page's end of `view-worker.ts`. */
export class ViewBuilder {
  private running: { worker: Worker; graph?: Graph } | undefined;
  /** The worker answers in order. */
  private readonly waiting: ((reply: ViewReply) => void)[] = [];

  start(): NonNullable<ViewBuilder['running']> {
    if (this.running) return this.running;
    const worker = new ViewWorker();
    worker.addEventListener('message', ({ data }: MessageEvent<ViewReply>) => this.waiting.shift()?.(data));
    worker.addEventListener('error', () => this.dispose());
    return (this.running = { worker });
  }

  async build(graph: Graph, options: ViewOptions): Promise<View> {
    const running = this.start();
    const request: ViewRequest = graph === running.graph ? { options } : { graph, options };
    running.graph = graph;
    running.worker.postMessage(request);
    const reply = await new Promise<ViewReply>((resolve) => this.waiting.push(resolve));
    if ('fault' in reply) throw new Error(reply.fault);
    return reply.view;
  }

  dispose(): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const settle of this.waiting.splice(0))
      settle({ fault: 'The worker that draws graphs has stopped.' });
  }
}
