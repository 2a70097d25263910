/** No node compiles while an import of the main manifests matches nothing, so the server must have that file. */
import { isSlipFor } from '../../../src-shared/closest-name';
import { importStubKey, type JsonObject } from '../../../src-shared/settings';
import type { Discovery } from '../../project';
import { baseName, childOf, parentOf } from '../../source';

/** A stub for each: an example or a variant beside it, such as `site-config.pp` for `config.pp`, or else nothing. A slip gets none. */
export function stubsForImports(discovery: Discovery): JsonObject {
  if (discovery.puppet !== '3') return {};
  const { absentImports, files } = discovery.definitions();
  const entries = [...absentImports].flatMap(([pattern, path]) => {
    const stem = baseName(path).replace(/\.pp$/, '');
    const beside = discovery.tree.list(parentOf(path)) ?? [];
    if (beside.some(({ name }) => isSlipFor(stem, name.replace(/\.pp$/, '')))) return [];
    const isVariant = (name: string): boolean =>
      name.includes('.pp') && `-${name}`.replace(/[._]/g, '-').includes(`-${stem.replace(/[._]/g, '-')}-`);
    const [variant] = beside
      .filter(({ name, kind }) => kind === 'file' && isVariant(name))
      .map(({ name }) => childOf(parentOf(path), name))
      .filter((each) => !files.includes(each));
    return [[importStubKey(pattern), variant ?? false] as const];
  });
  return Object.fromEntries(entries);
}
