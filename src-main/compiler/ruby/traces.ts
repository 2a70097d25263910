import type { Run } from '../../ruby/direct';
import type { Binding } from '../model';

/** What has happened in a compile that decides whether Ruby may still run directly, and whether it was right to. */
export class Traces {
  /** The direct runs that are under way, outermost first. */
  readonly runs: Run[] = [];
  /** Module code has changed a class that the direct tier takes for granted. */
  isPatched = false;
  /** A direct run may have differed from CRuby, or was declined too late. */
  isSpoiled = false;
  /** The variables that CRuby has set. */
  readonly assigned = new Set<string>();
  /** Those that a finished direct run has set to an object that the compiler could not keep as it was. */
  readonly lostObjects = new Set<Binding>();
  /** The 3.x functions that have been loaded without CRuby. */
  readonly legacyNames = new Set<string>();
  /** The strings that functions have returned directly. CRuby would have kept track of who else holds them. */
  readonly returnedTexts = new Set<string>();

  /** To be called before anything that cannot be taken back. It ends the runs that had better leave that to CRuby. */
  beforeEffect(): void {
    for (const run of this.runs) run.beforeEffect();
    for (const run of this.runs) run.hasHadEffect = true;
  }

  notePatch(): void {
    this.isPatched = true;
    this.isSpoiled ||= this.runs.length > 0;
  }

  /** CRuby has changed values of the manifest in place. `texts` are what the strings among them were. */
  noteChange(texts: readonly string[]): void {
    this.isSpoiled ||= this.runs.length > 0 || texts.some((text) => this.returnedTexts.has(text));
  }
}
