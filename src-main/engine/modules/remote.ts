/** What the Modules panel and `catwalk modules` do over the network. It is loaded only when the user asks for that. */
import { FailureError, outcomeOf } from '../../../src-shared/failure';
import type * as Modules from '../../../src-shared/modules';
import {
  Downloader,
  Installer,
  isCommitId,
  isFetchable,
  ModuleRepository,
  newestFirst,
  resolveDependencies,
  shortModuleName,
  type Candidate,
  type FetchableSource,
  type GitSource,
  type Pin,
  type RefKind,
} from '../../modules';
import type { Codebase } from '../codebase';
import { catwalkVersion } from '../../storage/installation';
import { withEdits, type Snapshot } from '../snapshot';
import { mapInOrder } from '../workers/runner';
import { chosenForge, forgeAddress } from './forge-setting';
import type { ModuleSurvey } from './tasks';
import type { Home } from '../../storage/home';

const AT_ONCE = 6;

export function installerFor(home: Home, signal?: AbortSignal): Installer {
  const downloader = new Downloader(`Catwalk/${catwalkVersion()} (Node.js ${process.versions.node})`, signal);
  const forge = {
    address: forgeAddress(home),
    isChosen: chosenForge(home) !== undefined,
    token: process.env.CATWALK_FORGE_TOKEN,
  };
  return new Installer(new ModuleRepository(home), downloader, forge);
}

async function inParallel<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const result of mapInOrder(items, AT_ONCE, work)) results.push(result);
  return results;
}

const forgeNamedBy = (pin: Pin | undefined): string | undefined =>
  pin?.source.kind === 'forge' ? pin.source.forge : undefined;

/** The modules of one codebase at one revision. */
export class RemoteModules {
  private readonly installer: Installer;

  private constructor(
    private readonly codebase: Codebase,
    private readonly snapshot: Snapshot,
    private readonly survey: ModuleSurvey,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.installer = installerFor(codebase.engine.home, signal);
  }

  static async of(codebase: Codebase, rev?: string, signal?: AbortSignal): Promise<RemoteModules> {
    const snapshot = await codebase.plainSnapshot(rev);
    return new RemoteModules(
      codebase,
      snapshot,
      await codebase.run('modules/survey', snapshot, { signal }),
      signal,
    );
  }

  /** One module's failure does not stop the others. */
  async install(
    update: boolean,
    onProgress: (progress: Modules.InstallProgress) => void,
  ): Promise<Modules.InstallResult[]> {
    // An archive or a deployed folder that fits needs no download, unless the user wants all brought up to date.
    const isAtHand = (at: string): boolean =>
      this.survey.modules.some(
        ({ path, state, note }) => path === at && (state === 'vendored' || (state === 'deployed' && !note)),
      );
    const wanted = this.survey.pins.flatMap(({ name, source, path }) =>
      isFetchable(source) && (update || !isAtHand(path)) ? { name, source } : [],
    );
    try {
      return await inParallel(wanted, async (pin) => {
        const result = await this.installer.install(pin, { update, onProgress });
        onProgress(result);
        return result;
      });
    } finally {
      this.codebase.changed('modules');
    }
  }

  /** Newer releases and deprecations, for every module that has a name on the Forge. */
  news(): Promise<Modules.ModuleNews[]> {
    const known = this.survey.modules.flatMap(({ slug, ...module }) => (slug ? { ...module, slug } : []));
    return inParallel(known, async ({ name, slug, version, pin }) => {
      const outcome = await outcomeOf(() =>
        this.installer.forge(forgeNamedBy(this.pinOf(name))).module(slug),
      );
      this.signal?.throwIfAborted();
      const current = version ?? (pin?.source === 'forge' ? pin.wanted : undefined);
      if (!outcome.ok) return { name, current, failure: outcome.failure };
      const { latest } = outcome.value;
      const outdated =
        latest !== undefined &&
        current !== undefined &&
        /^\d/.test(current) &&
        newestFirst(latest, current) < 0;
      return { name, current, forge: outcome.value, outdated };
    });
  }

  /** Fails with `unresolvable`. */
  async resolve(): Promise<Modules.Resolution> {
    const { modules, pins } = this.survey;
    const absent = modules.filter(({ state }) => state === 'missing').map(({ name }) => name);
    if (absent.length > 0) {
      throw new FailureError(
        'modules-missing',
        `Fetch the missing modules first, to learn what they need: ${absent.join(', ')}.`,
      );
    }
    const forge = this.installer.forge(pins.map(forgeNamedBy).find(Boolean));
    const selection = new Map<string, Candidate>(
      modules.map(({ name, slug, version, dependencies }) => [
        name,
        { slug, version, requirements: dependencies },
      ]),
    );
    const fixed = new Set([...selection.keys()].filter((name) => this.pinOf(name)?.source.kind !== 'forge'));
    const changes = await resolveDependencies(selection, fixed, (slug) => forge.releases(slug));
    const edits = changes.map(({ slug, to }) => ({ title: slug, version: to }));
    return {
      changes,
      edit: await this.codebase.run('modules/editPins', { ...this.snapshot, changes: edits }),
    };
  }

  /** Fetches another version of a pinned module, and gives the edit that would pin it. */
  async prepareTrial(name: string, version: string): Promise<Modules.PinEdit> {
    const pin = this.pinOf(name);
    if (!pin) throw new FailureError('not-pinned', `The version of ${name} does not come from a pin.`);
    const kind = pin.source.kind === 'git' ? await this.kindOfRef(name, pin.source, version) : undefined;
    const changes = [{ title: name, version, kind }];
    const edit = await this.codebase.run('modules/editPins', {
      ...this.snapshot,
      changes,
      file: pin.place.file,
    });
    if (!edit) {
      const message = `Catwalk edits only a plain Puppetfile. Change the pin in ${pin.place.file} yourself: unsaved edits are compared too.`;
      throw new FailureError('not-editable', message);
    }
    const { pins } = await this.codebase.run(
      'modules/survey',
      withEdits(this.snapshot, { [edit.path]: edit.after }),
    );
    const source = pins.find(({ path }) => path === pin.path)?.source;
    if (source && isFetchable(source)) await this.require(name, source);
    return edit;
  }

  /** How a copy in the codebase differs from the release that its metadata names. */
  async differenceFromUpstream(name: string): Promise<Modules.UpstreamDifference> {
    const module = this.survey.modules.find((each) => each.name === shortModuleName(name));
    if (!module) throw new FailureError('no-such-module', `There is no module ${name} in this codebase.`);
    const { path, slug, version } = module;
    if (!slug || !version)
      throw new FailureError('no-upstream', `The metadata of ${name} names no release to compare it with.`);
    await this.require(name, { kind: 'forge', slug, version });
    return this.codebase.run('modules/compareWithRelease', { ...this.snapshot, path, slug, version });
  }

  /** Only the repository knows. A name that is both is taken as the tag, as git takes it. */
  private async kindOfRef(name: string, pinned: GitSource, ref: string): Promise<RefKind> {
    const source: GitSource = { ...pinned, refKind: 'ref', refs: [ref] };
    await this.require(name, source);
    const record = new ModuleRepository(this.codebase.engine.home).find(source);
    if (record?.moving) return 'branch';
    return isCommitId(ref) && record?.resolved.startsWith(ref.toLowerCase()) ? 'commit' : 'tag';
  }

  private pinOf(name: string): Pin | undefined {
    return this.survey.pins.find((pin) => pin.name === name);
  }

  private async require(name: string, source: FetchableSource): Promise<void> {
    const result = await this.installer.install({ name, source });
    if (result.state === 'failed') throw new FailureError(result.failure.code, result.failure.message);
    if (result.state === 'installed') this.codebase.changed('modules');
  }
}
