/** Renames a file or a folder, with its tabs and unsaved text. Loads Monaco if need be. */
export async function renameFile(from: string, to: string): Promise<void> {
  const { moveFiles } = await import('./session');
  await moveFiles(from, to);
}
