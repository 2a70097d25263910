import { Lines, type Encoding } from './lines';

/** A file that the editor has open. Its text stands in for the disk's. */
export class Document {
  /** Another version of its module is in use, so answers about its path would not be about its text. */
  isReplaced = false;
  private split: Lines | undefined;

  constructor(
    readonly uri: string,
    /** Within its codebase. */
    readonly path: string,
    public version: number,
    public text: string,
    private readonly encoding: Encoding,
  ) {}

  get lines(): Lines {
    return (this.split ??= new Lines(this.text, this.encoding));
  }

  update(version: number, text: string): void {
    Object.assign(this, { version, text, split: undefined });
  }
}

export const isPuppetfile = (path: string): boolean => /(^|\/)Puppetfile$/.test(path);
