import ElkEngine, { type ELK, type ElkNode } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { LRUCache } from 'lru-cache';

const PATIENCE_MS = 15_000;

/** Runs ELK in a web worker, which it keeps warm. */
export class LayoutEngine {
  private elk: ELK | undefined;
  /** Most edits change no box or edge, and going back to a view is common. */
  private readonly done = new LRUCache<string, ElkNode>({ max: 12 });
  private running: { key: string; result: Promise<ElkNode>; stopper: AbortController } | undefined;

  /** ELK's first layout is several times slower than the next, whatever its size. */
  warmUp(): void {
    const children = ['a', 'b', 'c', 'd'].map((id) => ({ id, width: 1, height: 1 }));
    const edges = ['ab', 'ac', 'bd', 'ad'].map((id) => ({
      id,
      sources: [id.charAt(0)],
      targets: [id.charAt(1)],
    }));
    this.started()
      .layout({ id: 'root', children, edges })
      .catch(() => {});
  }

  /** Starting one layout gives up any other. */
  run(graph: ElkNode): Promise<ElkNode> {
    const key = JSON.stringify(graph);
    if (this.running?.key === key) return this.running.result;
    this.stop('a newer layout took its place');
    const known = this.done.get(key);
    if (known) return Promise.resolve(known);

    const watchdog = setTimeout(() => this.stop('the layout took too long'), PATIENCE_MS);
    const stopper = new AbortController();
    const result = this.compute(graph, stopper.signal).finally(() => {
      clearTimeout(watchdog);
      if (this.running?.stopper === stopper) this.running = undefined;
    });
    this.running = { key, result, stopper };
    return result.then((laidOut) => {
      this.done.set(key, laidOut);
      return laidOut;
    });
  }

  /** ELK cannot be interrupted, so its worker is ended. */
  stop(reason: string): void {
    if (!this.running) return;
    this.running.stopper.abort(new Error(reason));
    this.running = undefined;
    this.dispose();
  }

  dispose(): void {
    this.elk?.terminateWorker();
    this.elk = undefined;
  }

  private compute(graph: ElkNode, signal: AbortSignal): Promise<ElkNode> {
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      this.started()
        .layout(graph)
        .then(resolve, () => reject(new Error('the layout failed')));
    });
  }

  private started(): ELK {
    return (this.elk ??= new ElkEngine({ workerFactory: () => this.startWorker() }));
  }

  private startWorker(): Worker {
    const worker = new ElkWorker();
    worker.addEventListener('error', () => (this.running ? this.stop('the layout failed') : this.dispose()));
    return worker;
  }
}
