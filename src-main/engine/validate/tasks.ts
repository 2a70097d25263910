import type { ValidationReport } from '../../../src-shared/api/validate';
import { bySeverity, type Diagnostic, isOwnStop } from '../../../src-shared/diagnostic';
import { Workspace } from '../../analysis/editor';
import { maskedWithoutCompile } from '../../analysis/secrets';
import { filesOf, validate } from '../../analysis/validate';
import type { CompileSettings } from '../../compiler/settings';
import { findPuppetfiles } from '../../modules';
import { pathWithin } from '../../source';
import { discoveryOf, discoveryWithCode } from '../compile/discovery-of';
import { openTree } from '../compile/trees';
import { askTree, type TreeRecipe } from '../lasting/of-tree';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

interface Question extends Snapshot {
  /** Files and folders. Without them, the whole codebase. */
  readonly paths?: readonly string[] | undefined;
  readonly ownOnly?: boolean;
}

interface Selection extends Pick<Question, 'ownOnly' | 'showSensitive'> {
  readonly settings: CompileSettings;
  readonly paths: readonly string[];
  /** Folders of modules. */
  readonly leftOut: readonly string[];
}

const VALIDATION: TreeRecipe<Selection, ReturnType<typeof validate> & { files: string[] }> = {
  name: 'validation',
  answer(tree, { settings, paths, ownOnly, leftOut, showSensitive }) {
    const workspace = new Workspace(tree, settings);
    const files = filesOf(workspace, paths).filter(({ module, isOwn }) =>
      ownOnly ? isOwn : !module || !leftOut.includes(module.path),
    );
    const { diagnostics, unchecked } = validate(workspace, files);
    return {
      diagnostics: showSensitive ? diagnostics : maskedWithoutCompile(tree, diagnostics),
      unchecked,
      files: files.map(({ path }) => path),
    };
  },
  isRepeatable: ({ diagnostics }) => !diagnostics.some(isOwnStop),
};

export async function validateFiles(question: Question, context: TaskContext): Promise<ValidationReport> {
  const { paths = [''], ownOnly, showSensitive } = question;
  const { tree, placements, pinProblems } = openTree(question.tree, context);
  const { compileSettings } = await (question.paths ? discoveryOf : discoveryWithCode)(question, context);
  const missing = placements.flatMap(({ pin, state }) => (state === 'missing' ? pin.name : []));
  const missingModules = [...compileSettings.missingModules, ...missing];
  // A module that is only pinned is no part of the codebase, unless it is asked for.
  const leftOut = placements.flatMap(({ pin, state }) =>
    state === 'committed' || paths.some((path) => holds(pin.path, path)) ? [] : pin.path,
  );
  const settings = { ...compileSettings, missingModules };
  const { diagnostics, unchecked, files } = askTree(
    VALIDATION,
    { tree, snapshot: question },
    { settings, paths, ownOnly, leftOut, showSensitive },
    context,
  );

  const puppetfiles = findPuppetfiles(tree).filter((file) => paths.some((path) => holds(path, file)));
  const ofPins = pinProblems
    .filter(({ file = '' }) => puppetfiles.includes(file))
    .map(({ stopsDeployment, ...problem }): Diagnostic => {
      return { severity: stopsDeployment ? 'error' : 'warning', code: 'bad-pin', ...problem, related: [] };
    });

  const checked = new Set([...files, ...puppetfiles]);
  return {
    diagnostics: [...ofPins, ...diagnostics].sort(bySeverity),
    files: checked.size,
    passedOver: paths.filter((path) => tree.kind(path) !== 'directory' && !checked.has(path)),
    unchecked,
  };
}

const holds = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;
