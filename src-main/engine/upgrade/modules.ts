import { type PuppetVersion, versionName } from '../../../src-shared/catalog';
import type { UpgradeFinding } from '../../../src-shared/upgrade';
import { UNSUPPORTED_MODULES } from '../../analysis/upgrade';
import type { Module } from '../../compiler/loading';
import { supportOf } from '../../project';
import { childOf } from '../../source';
import type { OpenedTree } from '../compile/trees';

/** The modules whose `metadata.json` leaves the target out, each at its pin if it has one. */
export function unsupportedModules(
  { tree, placements }: OpenedTree,
  modules: readonly Module[],
  to: PuppetVersion,
): UpgradeFinding[] {
  return modules.flatMap(({ name, path }) => {
    const file = childOf(path, 'metadata.json');
    const { version, requirements, majors } = supportOf(tree, file);
    if (majors.length === 0 || majors.includes(Number(to))) return [];
    const release = version === undefined ? name : `${name} ${version}`;
    return {
      ...(placements.find(({ pin }) => pin.path === path)?.pin.place ?? { file }),
      cause: UNSUPPORTED_MODULES.id,
      impact: 'risk',
      message: `${release} asks for ${requirements.join(' or ')}, which leaves out ${versionName(to)}.`,
      effects: [],
      nodes: [],
    };
  });
}
