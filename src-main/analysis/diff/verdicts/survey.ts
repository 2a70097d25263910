/** The edited files, and all that can be said of them without a node. */
import { isDeepStrictEqual } from 'node:util';
import type { Place } from '../../../../src-shared/diagnostic';
import type { FileChange } from '../../../../src-shared/diff/change';
import type { Layout } from '../../../../src-shared/discovery';
import type { Grammar } from '../../../language';
import { baseName, childOf, filesBelow, pathWithin, versionOf, type SourceTree } from '../../../source';
import { SIDE_NAMES, type Sides } from '../side';
import { Plugins } from './agent-code';
import type { Edit } from './edit';
import { FileRoles } from './file-roles';
import { dissect, syntaxErrorLine } from './parts';

interface Placement {
  pin: { name: string; path: string; source: unknown; place: Place };
  /** The very code that is pinned is in the tree. */
  isAtHand: boolean;
}

export interface SurveyedSide {
  tree: SourceTree;
  layout: Layout;
  grammar: Grammar;
  placements: readonly Placement[];
  /** By their Hiera files: the nodes that have one, but are not known. */
  unknownNodes: ReadonlyMap<string, string>;
}

/** A hidden folder is a tool's, unless it is served, rendered or on the module path. */
function isSource(folder: string, modulePath: readonly string[]): boolean {
  const name = baseName(folder);
  if (!name.startsWith('.') && name !== 'node_modules') return true;
  const isContent = folder.split('/').some((step) => step === 'files' || step === 'templates');
  return name !== '.git' && (isContent || modulePath.some((path) => pathWithin(folder, path) !== undefined));
}

/** `isServed` picks the files whose modes count: some disks show every file as executable. */
export function fileChanges(
  { from, to }: Sides<SourceTree>,
  modulePath: readonly string[] = [],
  isServed: (file: string) => boolean = () => false,
): FileChange[] {
  const folders = new Set(['']);
  const files = [from, to].flatMap((tree) =>
    filesBelow(tree, '', (folder) => {
      const isEntered = isSource(folder, modulePath);
      if (isEntered) folders.add(folder);
      return isEntered;
    }),
  );
  const linksOf = (tree: SourceTree): Map<string, string> =>
    new Map(
      [...folders].flatMap((folder) =>
        [...tree.linksIn(folder)].map(([name, target]) => [childOf(folder, name), target]),
      ),
    );
  const links = { from: linksOf(from), to: linksOf(to) };
  const paths = new Set([...files, ...links.from.keys(), ...links.to.keys()]);
  return [...paths].sort().flatMap((file): FileChange[] => {
    const [before, after] = [versionOf(from, file), versionOf(to, file)];
    const [oldLink, newLink] = [links.from.get(file), links.to.get(file)];
    const isOtherMode = (): boolean =>
      from.isExecutable(file) === !(to.isExecutable(file) ?? from.isExecutable(file));
    // Elsewhere a link is only a way to files, whose changes are listed.
    const isServedOtherwise = (oldLink !== newLink || isOtherMode()) && isServed(file);
    if (before === after && !isServedOtherwise) return [];
    const [was, is] = [before ?? oldLink, after ?? newLink];
    return [{ file, kind: was && is ? 'changed' : is ? 'added' : 'removed' }];
  });
}

/** The placements, on both sides, of each pin that was added, removed or changed. */
function movedPins({ from, to }: Sides<SurveyedSide>): Placement[] {
  const notIn = (own: SurveyedSide, other: SurveyedSide): Placement[] =>
    own.placements.filter(({ pin: { path, source } }) =>
      other.placements.every(({ pin }) => pin.path !== path || !isDeepStrictEqual(pin.source, source)),
    );
  return [...notIn(to, from), ...notIn(from, to)];
}

export function surveyEdits(sides: Sides<SurveyedSide>): Edit[] {
  const { from, to } = sides;
  const modulePath = SIDE_NAMES.flatMap((side) => sides[side].layout.modulePath);
  const viewOf = ({ tree, layout }: SurveyedSide): { roles: FileRoles; plugins: Plugins } => {
    const roles = new FileRoles(tree, layout);
    return { roles, plugins: new Plugins(tree, roles.modules) };
  };
  const views = { from: viewOf(from), to: viewOf(to) };
  const changes = fileChanges({ from: from.tree, to: to.tree }, modulePath, (file) =>
    views.to.roles.isServed(file),
  );
  const moved = movedPins(sides);

  return changes.map(({ file, kind }): Edit => {
    const present = kind === 'changed' ? [views.to, views.from] : [kind === 'added' ? views.to : views.from];
    const roles = present.map((view) => view.roles.of(file));
    const role = roles.find((each) => each.kind !== 'other') ?? { kind: 'other' };
    const unseen = moved.filter(({ pin, isAtHand }) => pin.place.file === file && !isAtHand);
    const edit: Edit = {
      file,
      kind,
      role,
      ...dissect(file, role, sides),
      pin: moved.find(({ pin }) => pathWithin(pin.path, file) !== undefined)?.pin.place,
      syntaxErrorAt: role.kind === 'other' ? undefined : syntaxErrorLine(to.tree, file, to.grammar),
      unknownNode: to.unknownNodes.get(file),
      unseenModules: [...new Set(unseen.map(({ pin }) => pin.name))],
    };
    if (role.kind !== 'plugin' || edit.isSameCode) return edit;
    // A fact that the edit renames or takes away matters as much as one that it brings.
    const uses = present.map(({ plugins }) => plugins.describe({ file, path: role.path }));
    const agentCode = uses.reduce((first, second) => ({
      kind: first.kind,
      facts: [...new Set([...first.facts, ...second.facts])],
      types: [...new Set([...first.types, ...second.types])],
      functions: [...new Set([...first.functions, ...second.functions])],
      isServerCode: first.isServerCode && second.isServerCode,
    }));
    return { ...edit, agentCode };
  });
}
