/** Ruby's own parser. It runs nothing, so it needs no sandbox. */
import { readFile } from 'node:fs/promises';
import type { Node, ProgramNode } from '@ruby/prism/src/nodes.js';
import { parsePrism } from '@ruby/prism/src/parsePrism.js';
import wasmFile from '@ruby/prism/src/prism.wasm?asset';

/** Gives as much of a tree as can be read, whatever the syntax errors. Undefined for text nested too deeply. */
export type RubyParser = (source: string) => ProgramNode | undefined;

/** Prism links the C library's input and output, and uses none of it. */
const NOT_SUPPORTED = 52;

export async function loadRubyParser(): Promise<RubyParser> {
  const module = new WebAssembly.Module(await readFile(wasmFile));
  const system = new Proxy({}, { get: () => () => NOT_SUPPORTED });
  const start = (): WebAssembly.Instance =>
    new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
  let prism = start();
  return (source) => {
    try {
      return parsePrism(prism.exports, new TextEncoder().encode(source), { partial_script: true }).value;
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof WebAssembly.RuntimeError)) throw error;
      // A stack that overflowed leaves the instance's memory in an unknown state.
      prism = start();
      return undefined;
    }
  };
}

/** `root` and every node below it, parents first. */
export function* nodesBelow(root: Node): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.compactChildNodes().reverse()) pending.push(child);
  }
}
