/** Ruby's own parser. It runs nothing, so it needs no sandbox. */
import { readFileSync } from 'node:fs';
import type { Node, ProgramNode } from '@ruby/prism/src/nodes.js';
import { parsePrism } from '@ruby/prism/src/parsePrism.js';
import wasmFile from '@ruby/prism/src/prism.wasm?asset';
import { once } from '../../../src-shared/once';
import { bytesOfString } from '../../source';

export interface ParsedRuby {
  /** As much of a tree as can be read. */
  readonly program: ProgramNode;
  /** Every node of it, parents first. */
  readonly nodes: () => readonly Node[];
  /** False if there are syntax errors, so that the tree may lack some of the code. */
  readonly isWhole: boolean;
  readonly firstError: { readonly message: string; readonly location: Node['location'] } | undefined;
  /** Like every location, counted in bytes. */
  readonly comments: readonly Node['location'][];
}

/** Prism links the C library's input and output, and uses none of it. */
const NOT_SUPPORTED = 52;

// eslint-disable-next-line catwalk/module-state -- loaded code, which keeps nothing of what it parses
let prism: WebAssembly.Instance | undefined;

function startPrism(): WebAssembly.Instance {
  const system = new Proxy({}, { get: () => () => NOT_SUPPORTED });
  const module = new WebAssembly.Module(readFileSync(wasmFile));
  return new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
}

const MANNERS = {
  lenient: { partial_script: true },
  'as-the-sandbox': { version: '3.3' },
} as const;

/** Undefined for text that is nested too deeply. */
export function parseRuby(source: string, manner: keyof typeof MANNERS = 'lenient'): ParsedRuby | undefined {
  const { exports } = (prism ??= startPrism());
  try {
    const { value, errors, comments } = parsePrism(exports, bytesOfString(source), MANNERS[manner]);
    return {
      program: value,
      nodes: once(() => [...nodesBelow(value)]),
      isWhole: errors.length === 0,
      firstError: errors[0],
      comments: comments.map(({ location }) => location),
    };
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof WebAssembly.RuntimeError)) throw error;
    // A stack that overflowed leaves the instance's memory in an unknown state.
    prism = undefined;
    return undefined;
  }
}

/** `root` and every node below it, parents first. */
export function* nodesBelow(root: Node): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.compactChildNodes().reverse()) pending.push(child);
  }
}
