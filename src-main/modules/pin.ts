import type { Place } from '../../src-shared/diagnostic';
import type { PinInfo, PinProblem } from '../../src-shared/modules';
import { isExactVersion } from './versions';

export interface ForgeSource {
  kind: 'forge';
  slug: string;
  /** One version, a range, `latest`, or undefined for whichever is at hand. */
  version?: string | undefined;
  /** A Forge that the codebase names. Undefined for the user's own, which by default is the public one. */
  forge?: string | undefined;
  sha256?: string | undefined;
}

export interface GitSource {
  kind: 'git';
  url: string;
  /** `ref` may be any of the other three. */
  refKind: 'tag' | 'commit' | 'branch' | 'ref';
  /** The first that exists is used. */
  refs: string[];
  /** Where the module lies in that repository. */
  folder?: string | undefined;
}

export interface TarballSource {
  kind: 'tarball';
  url: string;
  sha256?: string | undefined;
}

export type FetchableSource = ForgeSource | GitSource | TarballSource;

export type ModuleSource =
  | FetchableSource
  /** In the codebase already, at the pin's path or at `folder`. */
  | { kind: 'local'; folder?: string }
  | { kind: 'unsupported'; what: string };

/** A module that a codebase asks for. Plain data. */
export interface Pin {
  name: string;
  /** Where it is deployed. */
  path: string;
  source: ModuleSource;
  place: Place;
}

export interface Pins {
  pins: Pin[];
  problems: PinProblem[];
}

export const isFetchable = (source: ModuleSource): source is FetchableSource =>
  source.kind !== 'local' && source.kind !== 'unsupported';

export const isCommitId = (ref: string): boolean => /^[0-9a-f]{7,64}$/i.test(ref);

export const withoutPassword = (address: string): string => address.replace(/^([\w+]+:\/\/)[^/]*@/, '$1');

/**
 * What a pin is remembered under. A Forge that a codebase names is part of it, so that one codebase cannot
 * plant a release for all the others.
 */
export function keyOf(source: FetchableSource): string {
  switch (source.kind) {
    case 'forge': {
      const { slug, version = '', forge = '', sha256 = '' } = source;
      return JSON.stringify(['forge', slug, version, withoutPassword(forge), sha256]);
    }
    case 'git':
      return JSON.stringify([
        'git',
        withoutPassword(source.url),
        source.refKind,
        source.refs,
        source.folder ?? '',
      ]);
    case 'tarball':
      return JSON.stringify(['tarball', source.sha256 ?? withoutPassword(source.url)]);
  }
}

export const isExactRelease = (source: ForgeSource): source is ForgeSource & { version: string } =>
  source.version !== undefined && isExactVersion(source.version);

export function describeSource(source: ModuleSource): Pick<PinInfo, 'wanted' | 'source' | 'address'> {
  switch (source.kind) {
    case 'forge':
      return {
        source: 'forge',
        wanted: source.version ?? 'any',
        address: source.forge && withoutPassword(source.forge),
      };
    case 'git':
      return {
        source: 'git',
        wanted: `${source.refKind} ${source.refs.join(', else ')}`,
        address: withoutPassword(source.url),
      };
    case 'tarball':
      return {
        source: 'tarball',
        wanted: source.sha256?.slice(0, 12) ?? 'any',
        address: withoutPassword(source.url),
      };
    case 'local':
      return { source: 'local', wanted: 'local' };
    case 'unsupported':
      return { source: 'unsupported', wanted: source.what };
  }
}
