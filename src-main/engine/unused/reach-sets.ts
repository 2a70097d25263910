/** What one node, or many together, make use of. */
export interface Reach {
  /** The names of classes and defines that were declared. */
  readonly definitions: Set<string>;
  readonly filesRead: Set<string>;
  /** Files and folders that an agent would fetch. */
  readonly served: Set<string>;
  /** The folders of those modules in use that are not a third party's. */
  readonly ownModules: Set<string>;
  readonly askedKeys: Set<string>;
  /** As `answerKey` spells them. */
  readonly answers: Set<string>;
}

export const answerKey = (file: string, key: string): string => `${file}\0${key}`;

export const emptyReach = (): Reach => ({
  definitions: new Set(),
  filesRead: new Set(),
  served: new Set(),
  ownModules: new Set(),
  askedKeys: new Set(),
  answers: new Set(),
});

export function addReach(total: Reach, more: Reach): void {
  for (const name of Object.keys(total) as (keyof Reach)[])
    for (const item of more[name]) total[name].add(item);
}
