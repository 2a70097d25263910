/** The edited files, and all that can be said of them without a node. */
import { isDeepStrictEqual } from 'node:util';
import type { Place } from '../../../../src-shared/diagnostic';
import type { FileChange } from '../../../../src-shared/diff/change';
import type { Layout } from '../../../../src-shared/discovery';
import type { Grammar } from '../../../language/grammar';
import { baseName, parentOf, pathWithin } from '../../../source/paths';
import type { SourceTree } from '../../../source/source-tree';
import { filesBelow } from '../../../source/walk';
import { SIDE_NAMES, type Sides } from '../side';
import { Plugins } from './agent-code';
import type { Edit } from './edit';
import { FileRoles } from './file-roles';
import { dissect } from './parts';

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
}

/** A hidden folder is a tool's, unless it is served, rendered or on the module path. */
function isSource(folder: string, modulePath: readonly string[]): boolean {
  const name = baseName(folder);
  if (!name.startsWith('.') && name !== 'node_modules') return true;
  const isContent = folder.split('/').some((step) => step === 'files' || step === 'templates');
  return name !== '.git' && (isContent || modulePath.some((path) => pathWithin(folder, path) !== undefined));
}

export function fileChanges(
  { from, to }: Sides<SourceTree>,
  modulePath: readonly string[] = [],
): FileChange[] {
  const files = [from, to].flatMap((tree) => filesBelow(tree, '', (folder) => isSource(folder, modulePath)));
  const linkOf = (tree: SourceTree, file: string): string | undefined =>
    tree.linksIn(parentOf(file)).get(baseName(file));
  // Only the file server and `facts.d` make anything of a mode or a link.
  const isServedOtherwise = (file: string): boolean =>
    file.split('/').some((step) => step === 'files' || step === 'facts.d') &&
    (from.isExecutable(file) === !(to.isExecutable(file) ?? from.isExecutable(file)) ||
      linkOf(from, file) !== linkOf(to, file));
  return [...new Set(files)].sort().flatMap((file): FileChange[] => {
    const [before, after] = [from.contentId(file), to.contentId(file)];
    if (before === after && !isServedOtherwise(file)) return [];
    return [{ file, kind: before && after ? 'changed' : after ? 'added' : 'removed' }];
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
  const changes = fileChanges({ from: from.tree, to: to.tree }, modulePath);
  if (changes.length === 0) return [];
  const viewOf = ({ tree, layout }: SurveyedSide): { roles: FileRoles; plugins: Plugins } => {
    const roles = new FileRoles(tree, layout);
    return { roles, plugins: new Plugins(tree, roles.modules) };
  };
  const views = { from: viewOf(from), to: viewOf(to) };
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
