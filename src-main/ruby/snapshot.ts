import type { Interpreter } from './interpreter';

/** The memory of an idle interpreter, less its empty stretches. */
export interface Snapshot {
  readonly memoryBytes: number;
  readonly extents: readonly (readonly [address: number, length: number])[];
  /** The extents' bytes, end to end. */
  readonly bytes: Uint8Array;
}

const BLOCK_BYTES = 4096;
const EMPTY_BLOCK = Buffer.alloc(BLOCK_BYTES);
/** The C stack comes first in memory, and holds nothing while Ruby is idle. */
const STACK_BYTES = 16 * 1024 * 1024;

export function takeSnapshot({ memory }: Interpreter): Snapshot {
  const extents: [address: number, length: number][] = [];
  for (let address = STACK_BYTES; address < memory.length; address += BLOCK_BYTES) {
    if (EMPTY_BLOCK.compare(memory, address, address + BLOCK_BYTES) === 0) continue;
    const last = extents.at(-1);
    if (last && last[0] + last[1] === address) last[1] += BLOCK_BYTES;
    else extents.push([address, BLOCK_BYTES]);
  }
  const bytes = Buffer.concat(extents.map(([address, length]) => memory.subarray(address, address + length)));
  return { memoryBytes: memory.length, extents, bytes };
}

/** `interpreter` must be new, so that its memory is empty. */
export function restoreSnapshot(interpreter: Interpreter, { memoryBytes, extents, bytes }: Snapshot): void {
  interpreter.growTo(memoryBytes);
  const { memory } = interpreter;
  let offset = 0;
  for (const [address, length] of extents) memory.set(bytes.subarray(offset, (offset += length)), address);
}
