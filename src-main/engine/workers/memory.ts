/** How much heap each worker gets, and how many workers fit. */

/** A compile allocates fast and frees most of it; a larger nursery halves the time spent collecting. */
export const NURSERY_MB = 96;

const MAIN_THREAD_MB = 512;
const READER_MB = 640;

export const memoryLimitMb = (): number => Number(process.env.CATWALK_MEMORY_LIMIT) || 1280;

interface Allowance {
  size: number;
  memoryLimitMb: number;
}

/**
 * Where threads share a heap, filling it ends the whole process, not one worker. There are then fewer compilers
 * rather than smaller ones, so that a node which compiles on the command line also does in the window.
 */
export function shareHeap(heapMb: number, wanted: Allowance): Record<'compilers' | 'reader', Allowance> {
  const forCompilers = heapMb - MAIN_THREAD_MB - READER_MB - NURSERY_MB;
  const each = Math.min(wanted.memoryLimitMb, forCompilers - NURSERY_MB);
  const size = Math.min(wanted.size, Math.floor(forCompilers / (each + NURSERY_MB)));
  return { compilers: { size, memoryLimitMb: each }, reader: { size: 1, memoryLimitMb: READER_MB } };
}
