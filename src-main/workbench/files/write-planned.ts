import { bytesToSave, type Codebase, type PlannedFile } from '../../engine';
import { FolderWriter } from './folder-writer';

export function writePlanned(codebase: Codebase, files: readonly PlannedFile[]): null {
  const writer = new FolderWriter(codebase.root);
  writer.write(
    files.map(({ path, text, baseId }) => ({
      path,
      baseId,
      data: bytesToSave(path, text, writer.read(path)),
    })),
  );
  codebase.changed('disk');
  return null;
}
