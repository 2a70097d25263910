/** What a resource is made from, in a form that a commit's edits can be held against without a compile. */
import { append } from '../../../../src-shared/collections';
import { splitRef } from '../../../../src-shared/catalog';
import type { Resource } from '../../../compiler/model';
import { textOf, type Span } from '../../../language';
import { baseName, Links, pathWithin } from '../../../source';
import { entryAt } from '../../diff/origin-walk';
import type { Code } from '../../diff/side';
import { languageOf } from '../../editor/workspace';
import { rootOf } from '../../secrets/flow';
import { spansOf } from '../code-behind';
import { Dependencies, isOrigin, isResource, type Vertex } from '../dependencies';
import { WrittenCatalog } from '../written';

/** They say where everything else is found. */
const SETTINGS = new Set([
  'hiera.yaml',
  'environment.conf',
  'catwalk.yaml',
  'Puppetfile',
  '.gitmodules',
  '.gitattributes',
]);

const withoutReturns = (text: string): string => text.replaceAll('\r', '');

/** The Hiera key that was asked for here, whether or not there was an answer. */
function keyAskedBy(vertex: Vertex, asked: ReadonlySet<string>): string[] {
  if (!isOrigin(vertex)) return [];
  if (vertex.origin === 'data') return [vertex.key];
  const names =
    vertex.origin === 'assignment'
      ? [`${vertex.source.name}::${vertex.name}`]
      : vertex.origin === 'operation'
        ? [vertex.args[0]].flat()
        : [];
  return names.flatMap((name) => (typeof name === 'string' && asked.has(rootOf(name)) ? rootOf(name) : []));
}

/** Each line that has one of the words, with what is indented below it. */
function passagesWith(words: readonly string[], text: string): string {
  const present = words.filter((word) => text.includes(word));
  const lines = present.length > 0 ? text.split('\n') : [];
  return lines
    .flatMap((line, index) => (present.some((word) => line.includes(word)) ? entryAt(lines, index + 1) : []))
    .join('\n');
}

/** It only chooses where to look. A change that it misses still shows between the commits on either side. */
export class Footprint {
  /** Templates, functions, served files and the node's facts. */
  private readonly wholeFiles = new Set<string>();
  /** By manifest: the definitions and statements behind the resource. */
  private readonly passages = new Map<string, string[]>();
  private readonly keys = new Set<string>();
  /** What an override, a default or a collector would have to say, in any manifest. */
  private readonly mentions = new Set<string>();

  /** Without `code`, only the resource's name is known. */
  constructor(reference: string, code?: Code, resources: readonly Resource[] = []) {
    this.mentions.add(splitRef(reference).title || reference);
    if (code) this.trace(code, resources);
  }

  private trace({ analysis, tree, served, nodeFiles }: Code, resources: readonly Resource[]): void {
    const { compilation } = analysis;
    const [links, catalog] = [new Links(tree), new WrittenCatalog(analysis)];
    const spans = new Set<Span>();
    const files = new Set(nodeFiles);
    for (const vertex of new Dependencies(compilation).behind(resources)) {
      for (const span of spansOf(vertex)) spans.add(span);
      for (const key of keyAskedBy(vertex, compilation.hiera.askedKeys)) this.keys.add(key);
      if (isOrigin(vertex) && vertex.origin === 'file') files.add(vertex.file);
      if (!isResource(vertex)) continue;
      if (vertex.definition?.syntax) spans.add(vertex.definition.syntax);
      if (vertex.declaration.exporter?.file) files.add(vertex.declaration.exporter.file);
    }
    for (const resource of resources) {
      const written = catalog.written(resource);
      for (const path of written ? served.pathsUsedBy(written) : []) files.add(path);
      for (const mention of [
        resource.title,
        `${resource.type} <`,
        `${resource.type}<`,
        `${resource.type} {`,
        `${resource.type}{`,
      ])
        this.mentions.add(mention);
    }
    for (const path of [...files].flatMap((file) => [file, ...links.trail(file)])) this.wholeFiles.add(path);
    for (const span of spans) append(this.passages, span.source.path, withoutReturns(textOf(span)));
  }

  /** Whether any edit to this path counts. A submodule is one path for all that is in it. */
  hasWhole(path: string): boolean {
    const isAbove = (file: string): boolean => file !== path && pathWithin(path, file) !== undefined;
    return (
      SETTINGS.has(baseName(path)) ||
      [...this.wholeFiles].some((file) => pathWithin(file, path) !== undefined || isAbove(file)) ||
      [...this.passages.keys()].some(isAbove)
    );
  }

  /** Whether `isEditedIn` is worth asking. */
  mayHavePartOf(path: string): boolean {
    return this.passages.has(path) || languageOf(path) === 'manifest' || languageOf(path) === 'data';
  }

  isEditedIn(path: string, oldText: string, newText: string): boolean {
    const [before, after] = [withoutReturns(oldText), withoutReturns(newText)];
    const words = languageOf(path) === 'data' ? [...this.keys, ...this.mentions] : [...this.mentions];
    return (
      (this.passages.get(path) ?? []).some(
        (passage) => before.includes(passage) !== after.includes(passage),
      ) || passagesWith(words, before) !== passagesWith(words, after)
    );
  }
}
