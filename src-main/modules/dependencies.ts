import { FailureError } from '../../src-shared/failure';
import type { Dependency, Requirement, VersionChange } from '../../src-shared/modules';
import { shortModuleName } from './metadata';
import { isPrerelease, satisfies } from './versions';

export interface Candidate {
  slug?: string | undefined;
  version?: string | undefined;
  requirements: Requirement[];
}

/** By short name: Puppet takes a fork for the module that it was forked from. */
export type Selection = ReadonlyMap<string, Candidate>;

const MAX_STEPS = 5000;

/** A module without a version cannot be shown to be wrong. */
const meets = ({ version }: Candidate, range: string): boolean =>
  version === undefined || satisfies(version, range);

export function checkRequirement(requirement: Requirement, modules: Selection): Dependency {
  const name = shortModuleName(requirement.slug);
  const module = modules.get(name);
  const state = !module ? 'unmet' : meets(module, requirement.range) ? 'met' : 'conflict';
  return { ...requirement, name, state, found: module?.version };
}

function firstFault(modules: Selection): { requirer: string; dependency: Dependency } | undefined {
  for (const [requirer, { requirements }] of modules) {
    const dependency = requirements
      .map((each) => checkRequirement(each, modules))
      .find(({ state }) => state !== 'met');
    if (dependency) return { requirer, dependency };
  }
  return undefined;
}

/** Mends one broken requirement at a time, by changing the module that is required or else the one that requires it. */
class Search {
  private steps = 0;
  private readonly known = new Map<string, Promise<Candidate[]>>();

  constructor(private readonly releasesOf: (slug: string) => Promise<Candidate[]>) {}

  /** `settled` modules keep the version that they have. */
  async solve(modules: Selection, settled: ReadonlySet<string>): Promise<Selection | undefined> {
    const fault = firstFault(modules);
    if (!fault) return modules;
    const { requirer, dependency } = fault;
    const moves: [name: string, slug: string | undefined, range?: string][] = [
      [dependency.name, modules.get(dependency.name)?.slug ?? dependency.slug, dependency.range],
      [requirer, modules.get(requirer)?.slug],
    ];
    for (const [name, slug, range] of moves) {
      if (!slug || settled.has(name)) continue;
      for (const release of await this.choices(name, slug, modules)) {
        if (range !== undefined && !meets(release, range)) continue;
        if (++this.steps > MAX_STEPS) return undefined;
        const solved = await this.solve(new Map(modules).set(name, release), new Set(settled).add(name));
        if (solved) return solved;
      }
    }
    return undefined;
  }

  /** Those that upset the fewest other modules first, and then the newest. */
  private async choices(name: string, slug: string, modules: Selection): Promise<Candidate[]> {
    const releases = this.known.get(slug) ?? this.releasesOf(slug);
    this.known.set(slug, releases);
    const ranges = [...modules.values()]
      .flatMap(({ requirements }) => requirements)
      .filter((each) => shortModuleName(each.slug) === name);
    const upsets = (release: Candidate): number =>
      ranges.filter(({ range }) => !meets(release, range)).length +
      release.requirements.filter((each) => checkRequirement(each, modules).state === 'conflict').length;
    return (await releases)
      .filter(({ version = '' }) => version !== modules.get(name)?.version && !isPrerelease(version))
      .map((release) => ({ ...release, slug }))
      .sort((a, b) => upsets(a) - upsets(b));
  }
}

/**
 * Changes that satisfy every range, leaving alone what already fits and what is `fixed`.
 * `releasesOf` gives the newest first. Fails with `unresolvable`.
 */
export async function resolveDependencies(
  modules: Selection,
  fixed: ReadonlySet<string>,
  releasesOf: (slug: string) => Promise<Candidate[]>,
): Promise<VersionChange[]> {
  const solved = await new Search(releasesOf).solve(modules, fixed);
  const fault = firstFault(modules);
  if (!solved && fault) {
    const { requirer, dependency } = fault;
    const message = `No set of releases was found that fits every range, starting from ${requirer}'s need for ${dependency.slug} ${dependency.range}. Committed modules and git pins are never changed.`;
    throw new FailureError('unresolvable', message);
  }
  return [...(solved ?? [])]
    .filter(([name, release]) => release !== modules.get(name))
    .map(([name, { slug = name, version = '' }]) => ({
      slug,
      from: modules.get(name)?.version,
      to: version,
    }));
}
