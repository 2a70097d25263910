import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { type Diagnostic, isError } from '../../../src-shared/diagnostic';
import { once } from '../../../src-shared/once';
import { Names } from '../../compiler';
import { parseFile } from '../../compiler/loading';
import { announceWork } from '../../values';
import type { Workspace } from '../editor/workspace';
import { silencer } from '../silence';
import { isCompiled, type ListedFile } from './files';
import { faultsInMetadata } from './metadata';
import { faultsOfNames } from './name-check';
import { StrayDefinitions } from './stray-definitions';
import { diagnosticOf, faultsInCode, faultsInData, faultsInErb } from './syntax';

export interface Validated {
  /** In the order of the files. No secret has been taken out of them. */
  readonly diagnostics: Diagnostic[];
  /** Names that were not checked, since they may come from a module that is not at hand. */
  readonly unchecked: string[];
}

/** Far more than a file takes. Each has limits of its own, so a task's time may grow with their number. */
const SECONDS_PER_FILE = 0.01;

/**
 * Checks that each file parses, and that what it names exists, in every branch. With `pastErrors`, names are also
 * checked in a file that Puppet refuses, so long as its tree is whole.
 */
export function validate(
  workspace: Workspace,
  files: readonly ListedFile[],
  { pastErrors = false } = {},
): Validated {
  announceWork(files.length * SECONDS_PER_FILE);
  const validation = new Validation(workspace, pastErrors);
  return {
    diagnostics: files.flatMap((file) => validation.faultsIn(file)),
    unchecked: [...validation.unchecked].sort(),
  };
}

class Validation {
  readonly unchecked = new Set<string>();
  private readonly names = once(() => new Names(this.workspace.tree, this.workspace.settings));
  private readonly strays: StrayDefinitions;
  private readonly isSilenced: (diagnostic: Diagnostic) => boolean;
  /** Those that only show when the files of the main manifest are loaded together. */
  private readonly loadingFaults = once(() =>
    groupBy(
      this.names().mainProblems.filter(
        ({ code }) => code === 'duplicate-definition' || code === 'unknown-file',
      ),
      ({ place }) => place.file,
    ),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly pastErrors: boolean,
  ) {
    this.strays = new StrayDefinitions(workspace);
    this.isSilenced = silencer({ environment: workspace });
  }

  faultsIn(file: ListedFile): Diagnostic[] {
    const faults = this.find(file).filter((fault) => !this.isSilenced(fault));
    return uniqueBy(faults, ({ line, column, message }) => `${line}:${column} ${message}`);
  }

  private find(file: ListedFile): Diagnostic[] {
    const { workspace, strays, unchecked } = this;
    const { tree, dialect } = workspace;
    const { kind, path } = file;
    if (tree.contentId(path) === undefined) {
      const message = tree.obstacle(path)?.message ?? `${path} cannot be read.`;
      return [{ severity: 'warning', code: 'unreadable-file', message, file: path, related: [] }];
    }
    if (kind === 'metadata') return faultsInMetadata(file, workspace);
    if (kind === 'erb') return faultsInErb(file, workspace);
    if (kind !== 'manifest' && kind !== 'epp') return faultsInData(file, workspace);
    const parsed = parseFile(tree, path, kind, dialect.grammar);
    if (!parsed) return [];
    const faults = faultsInCode(file, parsed, workspace, this.names);
    const errors = parsed.diagnostics.filter(isError);
    if (errors.some(({ code }) => code === 'syntax' || !this.pastErrors) || !isCompiled(file, workspace))
      return faults;
    const ofNames = faultsOfNames(file, parsed.program, {
      workspace,
      names: this.names(),
      strays,
      unchecked,
    });
    return [
      ...faults,
      ...(this.loadingFaults().get(path) ?? []).map(diagnosticOf),
      // The author may know that this code never runs, so even an error of these can be silenced.
      ...ofNames.filter((fault) => !this.isSilenced({ ...fault, severity: 'warning' })),
    ];
  }
}
