import { type Interpreter, PAGE_BYTES } from './interpreter';

type Extent = readonly [address: number, length: number];

export interface SnapshotLayout {
  readonly memoryBytes: number;
  /** The stretches of memory that are not empty. */
  readonly extents: readonly Extent[];
}

/** The memory of an idle interpreter. */
export interface MemorySnapshot extends SnapshotLayout {
  /** Fills `target` from the extents' bytes, which lie end to end. */
  read(target: Uint8Array, offset: number): void;
}

const BLOCK_BYTES = 4096;
const EMPTY_STRETCH = Buffer.alloc(256 * 1024);

const isEmpty = (memory: Buffer, start: number, length: number): boolean =>
  EMPTY_STRETCH.compare(memory, start, start + length, 0, length) === 0;

export function takeSnapshot({ memory }: Interpreter): MemorySnapshot & { readonly bytes: Buffer } {
  const extents: [address: number, length: number][] = [];
  for (let page = 0; page < memory.length; page += PAGE_BYTES) {
    if (isEmpty(memory, page, PAGE_BYTES)) continue;
    for (let address = page; address < page + PAGE_BYTES; address += BLOCK_BYTES) {
      if (isEmpty(memory, address, BLOCK_BYTES)) continue;
      const last = extents.at(-1);
      if (last && last[0] + last[1] === address) last[1] += BLOCK_BYTES;
      else extents.push([address, BLOCK_BYTES]);
    }
  }
  const bytes = Buffer.concat(extents.map(([address, length]) => memory.subarray(address, address + length)));
  return {
    memoryBytes: memory.length,
    extents,
    bytes,
    read: (target, offset) => bytes.copy(target, 0, offset),
  };
}

export function restoreSnapshot(interpreter: Interpreter, snapshot: MemorySnapshot): void {
  interpreter.growTo(snapshot.memoryBytes);
  const { memory } = interpreter;
  let offset = 0;
  for (const [address, length] of snapshot.extents) {
    snapshot.read(memory.subarray(address, address + length), offset);
    offset += length;
  }
}

/**
 * Empties all between the extents, so that a used interpreter that takes the snapshot is just like a new one.
 * Even the idle stack and free memory count: Ruby's collector keeps whatever a leftover word seems to point at.
 */
export function clearGaps({ memory }: Interpreter, { extents, memoryBytes }: SnapshotLayout): void {
  let end = 0;
  for (const [address, length] of [...extents, [memoryBytes, 0] as const]) {
    // Most of a gap has never been touched. Looking at such memory is far cheaper than writing to it.
    for (let start = end; start < address; start += EMPTY_STRETCH.length) {
      const length = Math.min(EMPTY_STRETCH.length, address - start);
      if (!isEmpty(memory, start, length)) memory.fill(0, start, start + length);
    }
    end = address + length;
  }
}
