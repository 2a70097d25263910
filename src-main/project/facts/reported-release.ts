import type { Json } from '../../../src-shared/catalog';

/** The Puppet that a node runs, such as `5.5.10`, or `''`. Puppet Enterprise 3 adds its own version in brackets. */
export function reportedRelease({ puppetversion, clientversion }: Readonly<Record<string, Json>>): string {
  const version = puppetversion ?? clientversion;
  return typeof version === 'string' ? (version.split(' ')[0] ?? '') : '';
}
