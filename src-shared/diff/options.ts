/** octocatalog-diff's filters. Catwalk has no build folder, so `CompilationDir` is accepted and has nothing to do. */
export const FILTER_NAMES = [
  'AbsentFile',
  'YAML',
  'JSON',
  'SingleItemArray',
  'EquivalentArrayNoDatatypes',
  'CompilationDir',
] as const;

export type FilterName = (typeof FILTER_NAMES)[number];

/** What to leave out of a comparison. */
export interface Ignoring {
  /** In octocatalog-diff's syntax. */
  rules: string[];
  tags: string[];
  filters: FilterName[];
}

export const IGNORE_NOTHING: Ignoring = { rules: [], tags: [], filters: [] };

/** A comma parts two rules only where a type and its bracket follow. */
export function splitRules(text: string): string[] {
  return text
    .split(/,\s*(?=[\w:*]+\[)/)
    .map((rule) => rule.trim())
    .filter(Boolean);
}
