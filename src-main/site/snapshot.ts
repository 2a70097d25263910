/**
 * A snapshot is a folder that never changes: `manifest.json`, and a compressed JSON file for each part of each node.
 * Only its owner can read it. What it gives is not masked.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { FailureError } from '../../src-shared/failure';
import { readJson } from '../../src-shared/json';
import { isObject, type JsonObject } from '../../src-shared/settings';
import type { SiteSummary } from '../../src-shared/site';
import { attempt } from '../storage/disk-errors';
import { digestOf } from '../storage/store';

export const FORMAT = 1;
export const MANIFEST = 'manifest.json';

/**
 * `facts`: `{name, values}`, with `trusted` among the values. `catalog` and `report`: as PuppetDB or Puppet wrote them.
 * `classes`: a `SiteClasses`. `status`: the node's row in PuppetDB's `nodes`.
 */
export type Part = 'facts' | 'catalog' | 'report' | 'classes' | 'status';

export interface SiteNode {
  readonly name: string;
  readonly environment?: string;
  readonly parts: readonly Part[];
  /** Its classes were worked out from its catalog, and did not come from the classifier. */
  readonly isRecovered?: true;
}

export interface SiteClasses {
  readonly classes: Record<string, JsonObject>;
  readonly parameters: JsonObject;
}

export interface Manifest extends Pick<SiteSummary, 'takenAt' | 'source' | 'filter'> {
  readonly format: number;
  /** By name. */
  readonly nodes: readonly SiteNode[];
}

/** A name from a server never becomes part of a path. */
export const fileOf = (folder: string, node: string, part: Part): string =>
  join(folder, `${digestOf(node)}.${part}.gz`);

const damaged = (): FailureError =>
  new FailureError(
    'bad-snapshot',
    "The site's snapshot is damaged, or was replaced just now. Import it again, or remove it with 'catwalk import --forget'.",
  );

export class SiteSnapshot {
  private readonly byName: ReadonlyMap<string, SiteNode>;

  private constructor(
    private readonly folder: string,
    private readonly manifest: Manifest,
  ) {
    this.byName = new Map(manifest.nodes.map((node) => [node.name, node]));
  }

  /** Fails with `bad-snapshot` or `newer-format`. */
  static open(folder: string): SiteSnapshot {
    const manifest = attempt(() => JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')) as Manifest);
    if (manifest && manifest.format > FORMAT)
      throw new FailureError(
        'newer-format',
        "The site's snapshot was taken by a newer Catwalk. Upgrade, or import it again.",
      );
    if (manifest?.format !== FORMAT || !Array.isArray(manifest.nodes)) throw damaged();
    return new SiteSnapshot(folder, manifest);
  }

  get nodes(): readonly SiteNode[] {
    return this.manifest.nodes;
  }

  get summary(): SiteSummary {
    const { takenAt, source, filter, nodes } = this.manifest;
    const having = (part: Part): number => nodes.filter(({ parts }) => parts.includes(part)).length;
    const environments = new Map<string, number>();
    for (const { environment } of nodes)
      if (environment !== undefined) environments.set(environment, (environments.get(environment) ?? 0) + 1);
    return {
      takenAt,
      source,
      ...(filter !== undefined && { filter }),
      nodes: nodes.length,
      facts: having('facts'),
      catalogs: having('catalog'),
      reports: having('report'),
      recovered: nodes.filter(({ isRecovered }) => isRecovered).length,
      environments: Object.fromEntries(environments),
    };
  }

  node(name: string): SiteNode | undefined {
    return this.byName.get(name);
  }

  /** JSON text. Undefined where the snapshot lacks the node, or that part of it. Fails with `bad-snapshot`. */
  text(node: string, part: Part): string | undefined {
    if (!this.node(node)?.parts.includes(part)) return undefined;
    const text = attempt(() => gunzipSync(readFileSync(fileOf(this.folder, node, part))).toString());
    if (text === undefined) throw damaged();
    return text;
  }

  document(node: string, part: Part): JsonObject | undefined {
    const text = this.text(node, part);
    const json = text === undefined ? undefined : readJson(text);
    return isObject(json) ? json : undefined;
  }

  classesOf(node: string): SiteClasses | undefined {
    return this.document(node, 'classes') as SiteClasses | undefined;
  }
}
