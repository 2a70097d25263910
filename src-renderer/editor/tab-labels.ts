/** Among several `init.pp`, the nearest folder that tells this one from the others. */
export function distinguishingFolder(path: string, paths: readonly string[]): string | undefined {
  const [name, ...folders] = path.split('/').reverse();
  const namesakes = paths
    .filter((other) => other !== path)
    .map((other) => other.split('/').reverse())
    .filter(([otherName]) => otherName === name);
  if (namesakes.length === 0) return undefined;
  return (
    folders.find((folder, depth) => namesakes.every((other) => other[depth + 1] !== folder)) ?? folders[0]
  );
}
