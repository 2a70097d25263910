/** What PuppetDB holds of a node, packed so that a fleet fits in memory and a query unpacks only what it needs. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Json } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import type { JsonObject } from '../../../src-shared/settings';

export interface StoredResource {
  readonly type: string;
  readonly title: string;
  readonly tags: readonly string[];
  readonly exported: boolean;
  readonly file: string | null;
  readonly line: number | null;
  readonly parameters: JsonObject;
  /** PuppetDB's digest of it, which only an imported one has. */
  readonly resource?: string | undefined;
  /** The secrets in its title, tags and parameters. */
  readonly secrets?: readonly string[] | undefined;
}

export interface StoredNode {
  readonly name: string;
  readonly environment: string;
  /** Its row in `nodes`, where a snapshot has that. */
  readonly status: JsonObject | undefined;
  readonly facts: Uint8Array | undefined;
  readonly secretsInFacts?: readonly string[];
  /** By type. Undefined for a node that has no catalog. */
  readonly resources: ReadonlyMap<string, Uint8Array> | undefined;
}

interface Contents extends Omit<StoredNode, 'facts' | 'resources'> {
  /** With `trusted` among them. */
  readonly facts: JsonObject | undefined;
  readonly resources: readonly StoredResource[] | undefined;
}

const pack = (data: unknown): Uint8Array =>
  new Uint8Array(deflateRawSync(JSON.stringify(data), { level: 1 }));

const unpack = (bytes: Uint8Array): unknown => JSON.parse(inflateRawSync(bytes).toString());

export function storedNode({ facts, resources, ...node }: Contents): StoredNode {
  const byType = resources && [...groupBy(resources, ({ type }) => type)];
  return {
    ...node,
    facts: facts && pack(facts),
    resources: byType && new Map(byType.map(([type, ofType]) => [type, pack(ofType)])),
  };
}

export const factsOf = ({ facts }: StoredNode): Record<string, Json> | undefined =>
  facts && (unpack(facts) as JsonObject);

export const resourcesOf = (
  { resources }: StoredNode,
  isWanted: (type: string) => boolean,
): StoredResource[] =>
  [...(resources ?? [])].flatMap(([type, bytes]) =>
    isWanted(type) ? (unpack(bytes) as StoredResource[]) : [],
  );
