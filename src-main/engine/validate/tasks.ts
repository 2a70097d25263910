import type { ValidationReport } from '../../../src-shared/api/validate';
import { bySeverity, type Diagnostic } from '../../../src-shared/diagnostic';
import { Workspace } from '../../analysis/editor';
import { maskedWithoutCompile } from '../../analysis/secrets';
import { filesOf, validate } from '../../analysis/validate';
import { findPuppetfiles } from '../../modules';
import { pathWithin } from '../../source';
import { discoveryOf, discoveryWithCode } from '../compile/discovery-of';
import { openTree } from '../compile/trees';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

interface Question extends Snapshot {
  /** Files and folders. Without them, the whole codebase. */
  readonly paths?: readonly string[] | undefined;
  readonly ownOnly?: boolean;
}

export async function validateFiles(question: Question, context: TaskContext): Promise<ValidationReport> {
  const { paths = [''], ownOnly, showSensitive } = question;
  const { tree, placements, pinProblems } = openTree(question.tree, context);
  const { compileSettings } = await (question.paths ? discoveryOf : discoveryWithCode)(question, context);
  const missing = placements.flatMap(({ pin, state }) => (state === 'missing' ? pin.name : []));
  const missingModules = [...compileSettings.missingModules, ...missing];
  const workspace = new Workspace(tree, { ...compileSettings, missingModules });

  // A module that is only pinned is no part of the codebase, unless it is asked for.
  const pinned = new Set(placements.flatMap(({ pin, state }) => (state === 'committed' ? [] : pin.path)));
  const files = filesOf(workspace, paths).filter(({ module, isOwn }) =>
    ownOnly ? isOwn : !module || !pinned.has(module.path) || paths.some((path) => holds(module.path, path)),
  );
  const { diagnostics, unchecked } = validate(workspace, files);

  const puppetfiles = findPuppetfiles(tree).filter((file) => paths.some((path) => holds(path, file)));
  const ofPins = pinProblems
    .filter(({ file = '' }) => puppetfiles.includes(file))
    .map(({ stopsDeployment, ...problem }): Diagnostic => {
      return { severity: stopsDeployment ? 'error' : 'warning', code: 'bad-pin', ...problem, related: [] };
    });

  const checked = new Set([...files.map(({ path }) => path), ...puppetfiles]);
  const all = [...ofPins, ...diagnostics].sort(bySeverity);
  return {
    diagnostics: showSensitive ? all : maskedWithoutCompile(tree, all),
    files: checked.size,
    passedOver: paths.filter((path) => tree.kind(path) !== 'directory' && !checked.has(path)),
    unchecked,
  };
}

const holds = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;
