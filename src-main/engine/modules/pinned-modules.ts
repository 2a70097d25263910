import type { PinProblem } from '../../../src-shared/modules';
import {
  ModuleRepository,
  place,
  readPins,
  VendoredArchives,
  type Pin,
  type Placement,
  type Site,
} from '../../modules';
import { runGitSync, textOf, type GitArguments } from '../../source/git';
import { parentOf, RecordingTree, type SourceTree } from '../../source';
import { attempt } from '../../storage/disk-errors';
import type { Home } from '../../storage/home';
import type { TreeSpec } from '../snapshot';

interface Placed {
  placements: Placement[];
  problems: PinProblem[];
}

/** Places the pins of one revision, or of the working tree, and does so again only when an edit touches them. */
export class PinnedModules {
  private last: { recorder: RecordingTree; placed: Placed } | undefined;
  private readonly answers = new Map<string, string | undefined>();
  private knownDiskPins: Pin[] | undefined;

  constructor(
    private readonly spec: Pick<TreeSpec, 'root' | 'revision' | 'branch' | 'nearestModules'>,
    private readonly disk: SourceTree,
    private readonly home: Home,
  ) {}

  /** `tree` is this side's own files, with any unsaved text. */
  of(tree: SourceTree): Placed {
    if (this.last?.recorder.moveTo(tree)) return this.last.placed;
    const { root, revision, branch } = this.spec;
    const recorder = new RecordingTree(tree);
    const { pins, problems } = readPins(recorder, () => (revision ? branch : this.checkedOutBranch()));
    const site: Site = {
      root,
      tree: recorder,
      archives: new VendoredArchives(recorder),
      isWorkingTree: !revision,
      takesNearest: this.spec.nearestModules,
      disk: this.disk,
      diskPins: () => (this.knownDiskPins ??= readPins(this.disk, () => this.checkedOutBranch()).pins),
      isTracked: (path) => this.isTracked(path),
    };
    const repository = new ModuleRepository(this.home);
    const placed = { placements: pins.map((pin) => place(pin, site, repository)), problems };
    this.last = { recorder, placed };
    return placed;
  }

  private checkedOutBranch(): string | null {
    return this.askGit('symbolic-ref', '-q', 'HEAD')?.replace('refs/heads/', '') ?? null;
  }

  private isTracked(path: string): boolean {
    const siblings = this.askGit('ls-tree', '--name-only', '-z', 'HEAD', '--', `./${parentOf(path)}/`);
    return siblings?.split('\0').includes(path) ?? false;
  }

  /** Undefined without git or a repository. */
  private askGit(...args: GitArguments): string | undefined {
    const key = args.join('\0');
    if (!this.answers.has(key))
      this.answers.set(
        key,
        attempt(() => textOf(runGitSync(this.spec.root, args))),
      );
    return this.answers.get(key);
  }
}
