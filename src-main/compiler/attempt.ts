/** Where Ruby code is tried first. */
export type RubyTier = 'direct' | 'sandbox';

/** One try at a compile. A shortcut that turns out not to hold after it has had an effect costs another try. */
export class Attempt {
  /** What an earlier compile did was followed too far. Nothing that comes of this try may be used. */
  wasMisled = false;

  constructor(
    readonly rubyTier: RubyTier,
    /** Whether it may follow earlier compiles where that cannot be taken back. It ends with the compile. */
    public reuses: boolean,
    /** Even what is not worth it, so that a check of the shortcuts covers as much as it can. */
    readonly recordsAll = false,
  ) {}

  readonly giveUp = (): void => {
    this.wasMisled = true;
  };
}
