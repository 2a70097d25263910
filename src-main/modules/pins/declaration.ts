import { FailureError } from '../../../src-shared/failure';
import { joinPath } from '../../source';
import { slugOf } from '../metadata';
import type { GitSource, ModuleSource } from '../pin';
import type { Call } from './puppetfile-syntax';

export interface Surroundings {
  /** The folder that holds the Puppetfile. */
  folder: string;
  forge: string | undefined;
  /** The branch of the control repository, if this side of a comparison has one. */
  controlBranch(): string | null;
}

const PUBLIC_FORGE = /^(https?:\/\/)?forge(api)?\.puppet(labs)?\.com\/?$/i;

/** The public Forge has had several names; undefined stands for them all. */
export function namedForge(address: string): string | undefined {
  if (PUBLIC_FORGE.test(address)) return undefined;
  return (address.includes('://') ? address : `https://${address}`).replace(/\/+$/, '');
}

export const REF_OPTIONS = ['branch', 'tag', 'commit', 'ref', 'version'] as const;

const FORGE_OPTIONS = ['type', 'version', 'source', 'sha256sum', 'install_path', 'exclude_spec', 'local'];

/** Of options that say the same thing, r10k obeys the one that is written last. */
export const lastGiven = <Name extends string>({ options }: Call, names: readonly Name[]): Name | undefined =>
  [...options.keys()].flatMap((given) => names.filter((name) => name === given)).at(-1);

function lastValue(call: Call, ...names: string[]): string | undefined {
  const name = lastGiven(call, names);
  return name && call.options.get(name)?.text;
}

export const badPin = (message: string): FailureError => new FailureError('bad-pin', message);

function gitSource(call: Call, url: string, around: Surroundings): GitSource {
  const option = (name: string): string | undefined => call.options.get(name)?.text;
  const given = lastGiven(call, REF_OPTIONS);
  const ref = given && option(given);
  const followsControl = ref === 'control_branch' || option('link') === 'true';
  const fallbacks = [
    option('default_branch_override'),
    option('default_branch'),
    ...(option('fallback')?.split('|') ?? []),
  ];
  const refs = [followsControl ? around.controlBranch() : ref, ...fallbacks].flatMap((name) => name || []);
  if (followsControl && refs.length === 0) {
    throw badPin(
      "it follows the control repository's branch, but this revision is not a branch and there is no :default_branch.",
    );
  }
  const refKind = followsControl || !given ? 'branch' : given === 'version' ? 'ref' : given;
  return { kind: 'git', url, refKind, refs: refs.length > 0 ? refs : ['HEAD'], folder: option('path') };
}

/** What one `mod` asks for, in the forms of r10k, g10k and librarian-puppet. Throws `bad-pin`. */
export function sourceOf(call: Call, around: Surroundings): ModuleSource {
  const option = (name: string): string | undefined => call.options.get(name)?.text;
  const [title, ...versions] = call.args.map(({ text }) => text);
  const type = option('type');
  const sourceOption = (): string => {
    const source = option('source');
    if (!source) throw badPin(`type '${type}' needs a source.`);
    return source;
  };
  const [git, github, path] = [option('git'), option('github_tarball'), option('path')];

  if (git !== undefined || type === 'git')
    return gitSource(call, lastValue(call, 'git', 'source') ?? sourceOption(), around);
  if (type === 'local' || (option('local') ?? 'false') !== 'false') return { kind: 'local' };
  if (type === 'tarball')
    return {
      kind: 'tarball',
      url: sourceOption(),
      sha256: lastValue(call, 'version', 'checksum')?.toLowerCase(),
    };
  if (github) {
    const refs = versions[0] ? [versions[0], `v${versions[0]}`] : ['HEAD'];
    return { kind: 'git', url: `https://github.com/${github}`, refKind: 'ref', refs };
  }
  if (path !== undefined) return { kind: 'local', folder: joinPath(around.folder, path) };
  if (call.options.has('svn') || type === 'svn') return { kind: 'unsupported', what: 'Subversion' };
  if (type !== undefined && type !== 'forge') throw badPin(`there is no type '${type}'.`);
  // With a misspelt :git, the Forge's module of that name would stand in for the user's own.
  const stray = [...call.options.keys()].find((name) => !FORGE_OPTIONS.includes(name));
  if (stray !== undefined && type === undefined && versions.length === 0)
    throw badPin(`it has the option :${stray}, but no :git or :type to say where it comes from.`);

  const slug = slugOf(title);
  if (!slug) throw badPin("a module from the Forge is named with its owner, as in 'puppetlabs/stdlib'.");
  const version = option('version') ?? versions.join(', ');
  const sha256 = option('sha256sum')?.toLowerCase();
  return {
    kind: 'forge',
    slug,
    version: version && version !== 'present' ? version : undefined,
    forge: around.forge,
    sha256,
  };
}
