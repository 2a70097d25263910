import type { Elk } from '../../../src-shared/graph/layout';

/** ELK is large, so it is loaded when it is first needed. */
export async function startElk(): Promise<Elk> {
  const { default: ElkEngine } = await import('elkjs/lib/elk.bundled.js');
  const engine = new ElkEngine();
  return (graph) => engine.layout(graph);
}
