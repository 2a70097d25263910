import type { Requirement } from '../../src-shared/modules';
import { childOf, type SourceTree } from '../source';
import { attempt } from '../storage/disk-errors';

export interface Metadata {
  slug?: string | undefined;
  version?: string | undefined;
  requirements: Requirement[];
}

const ANY_VERSION = '>= 0.0.0';

/** `puppetlabs-stdlib` and `puppetlabs/stdlib` are both the module `stdlib`. */
export const shortModuleName = (name: string): string => name.replace(/^.*[-/]/, '');

/** The Forge's `owner-name`, if the name has both parts. */
export function slugOf(name: unknown): string | undefined {
  const [, owner, module] = (typeof name === 'string' && /^([a-z\d]+)[-/](\w+)$/i.exec(name)) || [];
  return owner && `${owner.toLowerCase()}-${module}`;
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** From the contents of a `metadata.json`, whatever shape they have. */
export function metadataFrom(json: unknown): Metadata {
  const { name, version, dependencies } = Object(json) as Record<string, unknown>;
  const requirements = (Array.isArray(dependencies) ? dependencies : []).flatMap((dependency) => {
    const { name, version_requirement, version_range } = Object(dependency) as Record<string, unknown>;
    const slug = slugOf(name);
    return slug ? { slug, range: textOf(version_requirement ?? version_range) || ANY_VERSION } : [];
  });
  return { slug: slugOf(name), version: textOf(version), requirements };
}

/** The file that came before `metadata.json`. */
function modulefileAsJson(text: string): unknown {
  const field = (name: string): string | undefined =>
    new RegExp(`^[ \\t]*${name}\\s+['"]([^'"]+)`, 'm').exec(text)?.[1];
  const dependencies = [...text.matchAll(/^[ \t]*dependency\s+['"]([^'"]+)['"](?:\s*,\s*['"]([^'"]+))?/gm)];
  return {
    name: field('name'),
    version: field('version'),
    dependencies: dependencies.map(([, name, range]) => ({ name, version_requirement: range })),
  };
}

export function metadataOf(tree: SourceTree, folder = ''): Metadata {
  const json = tree.readText(childOf(folder, 'metadata.json'));
  return metadataFrom(
    json === undefined
      ? modulefileAsJson(tree.readText(childOf(folder, 'Modulefile')) ?? '')
      : attempt(() => JSON.parse(json.trim())),
  );
}
