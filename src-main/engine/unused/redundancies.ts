/** Hiera entries that say what the level beneath them says already. */
import type { RedundantEntry } from '../../../src-shared/api/overview';
import type { Place } from '../../../src-shared/diagnostic';
import type { Override } from './overrides';
import { answerKey } from './reach-sets';

interface Verdict extends Omit<RedundantEntry, 'beneath'> {
  beneath: Map<string | undefined, Place>;
  isNeeded: boolean;
}

/** An entry counts only if it is redundant on every node that has it, even unused. So all can go together. */
export class Redundancies {
  private readonly verdicts = new Map<string, Verdict>();
  /** Of each node whose compile fell short: the files that it read, and the entries that it got to. */
  private readonly shortfalls: { files: ReadonlySet<string>; judged: Set<string> }[] = [];

  /** `filesIfShort` are the files that the node read, if some of its code did not run. */
  add(node: string, overrides: readonly Override[], filesIfShort?: ReadonlySet<string>): void {
    const judged = new Set<string>();
    for (const { key, place, answers, beneath } of overrides) {
      const id = answerKey(place.file ?? '', key);
      const verdict: Verdict = this.verdicts.get(id) ?? {
        name: key,
        place,
        nodes: [],
        beneath: new Map(),
        isNeeded: false,
      };
      this.verdicts.set(id, verdict);
      judged.add(id);
      if (answers) verdict.nodes.push(node);
      if (beneath) verdict.beneath.set(beneath.file, beneath);
      else verdict.isNeeded = true;
    }
    if (filesIfShort) this.shortfalls.push({ files: filesIfShort, judged });
  }

  get entries(): RedundantEntry[] {
    const mayBeNeeded = (id: string, file = ''): boolean =>
      this.shortfalls.some(({ files, judged }) => files.has(file) && !judged.has(id));
    return [...this.verdicts]
      .filter(
        ([id, { isNeeded, nodes, place }]) => !isNeeded && nodes.length > 0 && !mayBeNeeded(id, place.file),
      )
      .map(([, { name, place, nodes, beneath }]) => ({ name, place, nodes, beneath: [...beneath.values()] }))
      .sort(
        ({ place: a }, { place: b }) =>
          (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0),
      );
  }
}
