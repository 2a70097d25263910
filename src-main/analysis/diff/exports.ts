/** What a node exports is compared beside what it applies, as `@@File[/a]`: any node may collect it, known or not. */
import type { CatalogResource } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type { ResourceChange } from '../../../src-shared/diff/change';
import { finalParameters, toCatalogResource } from '../../compiler';
import type { Compilation, Resource } from '../../compiler/model';

const MARK = '@@';
/** Stands among an export's parameters for all of its tags, by which collectors choose. */
export const ALL_TAGS = 'tags';

export const exportRef = (ref: Ref): Ref => MARK + ref;

export const isExport = (refOrType: string): boolean => refOrType.startsWith(MARK);

/** As the compile knows it. */
export const declaredRef = (ref: Ref): Ref => (isExport(ref) ? ref.slice(MARK.length) : ref);

export const declaredType = ({ type }: CatalogResource): string => declaredRef(type);

export const asExport = (resource: CatalogResource): CatalogResource => ({
  ...resource,
  type: exportRef(resource.type),
});

export const exportedIn = ({ resources }: Compilation): Resource[] =>
  resources.filter(({ exported, duplicateOf }) => exported && !duplicateOf);

export function exportsOf(compilation: Compilation): CatalogResource[] {
  const { dialect } = compilation;
  return exportedIn(compilation).map((resource) =>
    asExport(toCatalogResource({ resource, parameters: finalParameters(resource, dialect) }, dialect)),
  );
}

/** Where a node collects its own export, a change is told once, of the resource that it applies. */
export function withoutEchoes(changes: ResourceChange[]): ResourceChange[] {
  const byRef = new Map(changes.map((change) => [change.resource, change]));
  return changes.flatMap((change) => {
    const applied = isExport(change.resource) ? byRef.get(declaredRef(change.resource)) : undefined;
    if (applied?.kind !== change.kind) return change;
    const told = new Set(applied.parameters.map(({ name }) => name));
    const parameters = change.parameters.filter(({ name }) => !told.has(name));
    return change.kind === 'changed' && parameters.length > 0 ? { ...change, parameters } : [];
  });
}
