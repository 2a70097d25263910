import { existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type GuestFiles, type PackIndex, PackedFiles } from './guest-files';
import { compileModule } from './engine';
import type { EntryPoint } from './interpreter';
import type { MemorySnapshot, SnapshotLayout } from './snapshot';

/** A booted Ruby with our stand-in for Puppet loaded, as `scripts/build-ruby.js` left it. */
export interface Image {
  readonly module: WebAssembly.Module;
  readonly snapshot: MemorySnapshot;
  readonly entry: EntryPoint;
  readonly library: GuestFiles;
}

export interface ImageManifest extends SnapshotLayout {
  readonly entry: EntryPoint;
  readonly library: PackIndex;
}

export const IMAGE_FILES = {
  manifest: 'image.json',
  module: 'ruby.wasm',
  memory: 'memory.bin',
  library: 'library.bin',
} as const;

/** The image lies in the package's `out/ruby`, whether this code runs from its source or from a bundle. */
function findImage(): string {
  for (let folder = dirname(fileURLToPath(import.meta.url)); ; folder = dirname(folder)) {
    const candidate = join(folder, 'out', 'ruby');
    if (existsSync(join(candidate, IMAGE_FILES.manifest))) return candidate;
    if (folder === dirname(folder))
      throw new Error('The Ruby image is missing. Run `npm run build` to make it.');
  }
}

export function loadImage(): Image {
  const folder = findImage();
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  const { entry, library, ...layout } = JSON.parse(read(IMAGE_FILES.manifest).toString()) as ImageManifest;
  // Reading straight into the interpreter saves a copy, and a first touch of every page of it.
  const memory = openSync(join(folder, IMAGE_FILES.memory), 'r');
  let pack: Buffer | undefined;
  return {
    module: compileModule(read(IMAGE_FILES.module)),
    snapshot: { ...layout, read: (target, offset) => readSync(memory, target, 0, target.length, offset) },
    entry,
    library: new PackedFiles(library, (offset, length) =>
      (pack ??= read(IMAGE_FILES.library)).subarray(offset, offset + length),
    ),
  };
}
