import { TOPICS, type Chapter, type Item } from '../../../src-shared/questions/description';
import type { ClassNote } from '../../analysis/questions';
import { Tally } from '../fleet/tally';
import type { NodeInventory } from './tasks';

export const identityOf = ({ topic, label, detail }: Item): string => `${topic}\0${label}\0${detail}`;

const ORDER = new Intl.Collator('en', { numeric: true });

export const hasCatalog = ({ status }: NodeInventory): boolean =>
  status !== 'failed' && status !== 'not-evaluated';

/** Puts the inventories of some nodes together. What a failed node lacks is no difference, so those are kept apart. */
export class ChapterBuilder {
  private readonly whole = { nodes: [] as string[], items: new Tally(identityOf) };
  private readonly failed = { nodes: [] as string[], items: new Tally(identityOf) };

  constructor(readonly heads: readonly ClassNote[]) {}

  add(node: string, inventory: NodeInventory): void {
    const { nodes, items } = hasCatalog(inventory) ? this.whole : this.failed;
    nodes.push(node);
    items.add(node, inventory.items);
  }

  /** `head` is the class that it is about, if there is just one. */
  chapter(name: string, head?: ClassNote): Chapter {
    const { nodes, items } = this.whole.nodes.length > 0 ? this.whole : this.failed;
    return {
      name,
      ...(head && { place: head.place, ...(head.summary && { summary: head.summary }) }),
      nodes,
      failed: this.failed.nodes,
      items: items.all
        .map((each) => (each.nodes.length === nodes.length ? each.item : { ...each.item, nodes: each.nodes }))
        .sort((a, b) => TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic) || ORDER.compare(a.label, b.label)),
    };
  }
}
