/**
 * The owner of all that is kept from one compile for the next. Each worker has one, and the trees that it opens
 * bring it to whoever reads them. No result may depend on it.
 */
export class Caches {
  private readonly byMaker = new Map<() => object, object>();
  private readonly off: boolean;

  /** With `off`, nothing is kept, so that a test can hold that results are the same. */
  constructor({ off = false } = {}) {
    this.off = off;
  }

  /** The cache that `make` made when it was first asked for. `make` is its name, and so must be a constant. */
  of<Cache extends object>(make: () => Cache): Cache {
    if (this.off) return make();
    if (!this.byMaker.has(make)) this.byMaker.set(make, make());
    return this.byMaker.get(make) as Cache;
  }
}
