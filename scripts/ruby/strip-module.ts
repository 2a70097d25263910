import { PAGE_BYTES } from '../../src-main/ruby/interpreter';

const HEADER_BYTES = 8;
const Section = { custom: 0, memory: 5, data: 11, dataCount: 12 } as const;
const DROPPED: readonly number[] = [Section.custom, Section.data, Section.dataCount];
const HAS_MAXIMUM = 1;

/** Drops the module's initial data, which the snapshot replaces, and gives its memory a ceiling. */
export function stripModule(module: Buffer, maxMemoryBytes: number): Buffer {
  const parts: Uint8Array[] = [module.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES; start < module.length;) {
    const id = module.readUInt8(start);
    const { value: size, end: bodyStart } = readUnsigned(module, start + 1);
    if (id === Section.memory) parts.push(memorySection(maxMemoryBytes / PAGE_BYTES));
    else if (!DROPPED.includes(id)) parts.push(module.subarray(start, bodyStart + size));
    start = bodyStart + size;
  }
  return Buffer.concat(parts);
}

/** One memory, which starts empty. */
function memorySection(maxPages: number): Uint8Array {
  const body = [1, HAS_MAXIMUM, 0, ...unsigned(maxPages)];
  return Uint8Array.of(Section.memory, body.length, ...body);
}

/** WebAssembly writes numbers in LEB128: seven bits a byte, low bits first. */
const unsigned = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];

function readUnsigned(bytes: Buffer, start: number): { value: number; end: number } {
  const byte = bytes.readUInt8(start);
  if (byte < 128) return { value: byte, end: start + 1 };
  const rest = readUnsigned(bytes, start + 1);
  return { value: (byte & 127) + rest.value * 128, end: rest.end };
}
