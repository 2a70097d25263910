import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import { once } from '../../../src-shared/once';
import { Mounts } from '../../agent';
import { toCatalog } from '../../compiler';
import type { Resource } from '../../compiler/model';
import type { SourceTree } from '../../source';
import type { Analysis } from '../analyse';
import { fragmentFinder } from '../diff/concat';
import { ServedFiles } from '../diff/served-files';

/** A node's resources as the agent gets them, each with the way back to its origins. After an error, as far as there are any. */
export class WrittenCatalog {
  readonly resources: readonly CatalogResource[];
  private readonly byRef: ReadonlyMap<Ref, CatalogResource>;
  private readonly findFragments = once(() => fragmentFinder(this.resources));

  constructor(private readonly analysis: Analysis) {
    this.resources = toCatalog(analysis.compilation, analysis.graph.declared).resources;
    this.byRef = new Map(this.resources.map((each) => [refOf(each), each]));
  }

  written({ ref }: Resource): CatalogResource | undefined {
    return this.byRef.get(ref);
  }

  declared(written: CatalogResource): Resource | undefined {
    return this.analysis.graph.findReference(refOf(written))?.resource;
  }

  /** In order. Empty unless it is a `Concat_file`. */
  fragmentsOf(file: Resource): Resource[] {
    const written = file.type === 'Concat_file' ? this.written(file) : undefined;
    return written ? this.findFragments()(written).flatMap((each) => this.declared(each) ?? []) : [];
  }
}

export function servedTo(
  { compilation: { settings, node, dialect } }: Analysis,
  tree: SourceTree,
): ServedFiles {
  return new ServedFiles(tree, new Mounts(tree, settings, node.name), dialect.copiesSourceModes);
}
