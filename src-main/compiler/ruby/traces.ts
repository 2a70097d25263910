/** What has happened in a compile that decides whether Ruby may still run directly, and whether it was right to. */
export class Traces {
  /** Counts what may have been done that cannot be taken back. */
  effects = 0;
  /** How many direct runs are waiting for an answer. */
  runsUnderWay = 0;
  /** Module code has changed a class that the direct tier takes for granted. */
  isPatched = false;
  /** A direct run may have differed from CRuby, or was declined too late. */
  isSpoiled = false;
  /** The variables that Ruby code has set. */
  readonly assigned = new Set<string>();
  /** The 3.x functions that have been loaded without CRuby. */
  readonly legacyNames = new Set<string>();
  /** The strings that functions have returned directly. CRuby would have kept track of who else holds them. */
  readonly returnedTexts = new Set<string>();

  notePatch(): void {
    this.isPatched = true;
    this.isSpoiled ||= this.runsUnderWay > 0;
  }

  /** CRuby has changed values of the manifest in place. `texts` are what the strings among them were. */
  noteChange(texts: readonly string[]): void {
    this.isSpoiled ||= this.runsUnderWay > 0 || texts.some((text) => this.returnedTexts.has(text));
  }
}
