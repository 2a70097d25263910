import type { Json } from '../../../src-shared/catalog';
import type { KnownNode } from '../../../src-shared/discovery';
import { FailureError } from '../../../src-shared/failure';
import { writeJson } from '../../../src-shared/json';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import type { SiteSnapshot } from '../../site';
import { childOf, savedText, type SourceTree } from '../../source';
import { filesIn, stemOf } from '../discovery/folders';
import { byName } from './key-order';
import { parseSaved } from './parse-saved';
import { locate, type Located } from './user-file';

export interface Classification {
  readonly classes: Record<string, JsonObject>;
  readonly parameters: JsonObject;
  /** It comes from the site's snapshot. */
  readonly isImported?: true;
}

const USUAL_FOLDERS = ['enc', 'foreman', 'yaml/foreman', 'yaml/node', 'nodes'];
const SAVED_OUTPUT = /\.(ya?ml|json)$/;

/** What a node classifier or Foreman printed, saved as one file for each node. The classifier itself is never run. */
export class Classifications {
  private readonly folder: Located | undefined;
  private readonly files: Map<string, string>;

  constructor(
    tree: SourceTree,
    root: string,
    setting: string | undefined,
    private readonly site?: SiteSnapshot,
  ) {
    const holdsOutput = (folder: string): boolean =>
      filesIn(tree, folder, SAVED_OUTPUT)
        .slice(0, 3)
        .some((file) => /^\W*(classes|parameters)"?:/m.test(savedText(tree.readBytes(file))));
    const path = setting ?? USUAL_FOLDERS.map((name) => childOf(root, name)).find(holdsOutput);
    this.folder = path === undefined ? undefined : locate(tree, path);
    const files = this.folder ? filesIn(this.folder.tree, this.folder.path, SAVED_OUTPUT) : [];
    this.files = new Map(files.map((file) => [stemOf(file), file]));
  }

  nodes(): KnownNode[] {
    const imported = this.site?.nodes.filter(({ parts }) => parts.includes('classes')) ?? [];
    return [...new Set([...this.files.keys(), ...imported.map(({ name }) => name)])].map((name) => ({
      name,
      origin: 'enc',
      place: { file: this.fileOf(name) },
    }));
  }

  fileOf(name: string): string | undefined {
    const file = this.files.get(name);
    return file === undefined ? undefined : this.folder?.show(file);
  }

  of(name: string): Classification | undefined {
    const file = this.files.get(name);
    if (file === undefined || !this.folder) {
      const imported = this.site?.classesOf(name);
      return imported && { ...imported, isImported: true };
    }
    const path = this.folder.show(file);
    const data = parseSaved(path, savedText(this.folder.tree.readBytes(file)), 'bad-facts');
    if (!isObject(data))
      throw new FailureError('bad-facts', `${path} should be a hash with 'classes' or 'parameters'.`);
    return {
      classes: classesIn(path, data.classes),
      parameters: hashIn(path, 'parameters', data.parameters),
    };
  }
}

function hashIn(path: string, key: string, value: Json = null): JsonObject {
  if (value === null || isObject(value)) return byName(value ?? {});
  throw new FailureError('bad-facts', `${path}: '${key}' should hold a hash, not ${writeJson(value)}.`);
}

function classesIn(path: string, listed: Json | undefined): Classification['classes'] {
  const entries = isObject(listed)
    ? Object.entries(listed)
    : [listed ?? []].flat().map((name) => [String(name), null] as const);
  return Object.fromEntries(entries.map(([name, parameters]) => [name, hashIn(path, name, parameters)]));
}
