import { createHmac } from 'node:crypto';
import { groupBy } from '../../../src-shared/collections';
import type { Ref } from '../../../src-shared/diagnostic';
import { detailsOf, diffLines } from '../../../src-shared/diff/details';
import type { Change, TracedChange } from '../../../src-shared/diff/change';
import { CONTEXT_LINES } from '../../../src-shared/diff/outline';
import { summaryOf } from '../../../src-shared/diff/wording';
import { identityOf } from './problems';
import type { Side } from './side';

/**
 * What a review of a finding covers: that change, with those very values, on that one node. A mark is keyed
 * by the user's own salt, so it changes with a masked value and tells nothing about it.
 */
export class Marks {
  private readonly known = new Map<Change, string>();
  private readonly changesTo: Map<Ref | undefined, Change[]>;
  private notifiers: Notifiers | undefined;

  /** `facts` are all of the node's, unmasked. */
  constructor(
    private readonly node: string,
    private readonly to: Side,
    facts: readonly Change[],
    private readonly salt: string,
  ) {
    this.changesTo = groupBy(facts, alteredBy);
  }

  of(fact: Change): NonNullable<TracedChange['mark']> {
    const mark =
      this.known.get(fact) ??
      createHmac('sha256', this.salt)
        .update(JSON.stringify([this.node, fact.type, this.contentOf(fact)]))
        .digest('base64url')
        .slice(0, 20);
    this.known.set(fact, mark);
    return mark;
  }

  private contentOf(fact: Change): unknown[] {
    if (fact.type === 'problem') {
      const { diagnostic, kind } = fact;
      return [
        kind,
        diagnostic.severity,
        identityOf(diagnostic),
        identityOf({ ...diagnostic, resources: undefined }),
      ];
    }
    const shown = [summaryOf(fact), ...detailsOf(fact).map(withoutLineNumbers)];
    return fact.type === 'consequence' && isRefresh(fact)
      ? [...shown, this.triggersOf(fact.resource)]
      : shown;
  }

  /** A refresh names one of its causes, and is reviewed for all of them. */
  private triggersOf(refreshed: Ref): string[] {
    const sources = (this.notifiers ??= new Notifiers(this.to)).of(refreshed);
    return [...sources].flatMap((ref) => (this.changesTo.get(ref) ?? []).map((fact) => this.of(fact))).sort();
  }
}

const isRefresh = ({ kind }: Change & { type: 'consequence' }): boolean =>
  kind !== 'purged' && kind !== 'unmanaged';

/** The resource that has work to do because of this fact. */
function alteredBy(fact: Change): Ref | undefined {
  if (fact.type === 'resource' || fact.type === 'assembled') return fact.resource;
  return fact.type === 'consequence' && fact.kind === 'purged' ? fact.because : undefined;
}

function withoutLineNumbers(detail: ReturnType<typeof detailsOf>[number]): unknown {
  if (detail.kind !== 'text') return detail;
  return [detail.label, diffLines(detail.from, detail.to, CONTEXT_LINES).filter(({ sign }) => sign !== '@')];
}

/** Finds the resources whose events can reach another, through containers and chains of refreshes. */
class Notifiers {
  private readonly arrowsInto;
  private readonly contents;
  private readonly containers;

  constructor({ catalog, relationships }: Side) {
    const refreshing = relationships.filter(({ refresh }) => refresh);
    this.arrowsInto = groupBy(refreshing, ({ to }) => to);
    this.contents = groupBy(catalog?.edges ?? [], ({ source }) => source);
    this.containers = groupBy(catalog?.edges ?? [], ({ target }) => target);
  }

  of(ref: Ref): Set<Ref> {
    const [receivers, senders] = [new Set([ref]), new Set<Ref>()];
    for (const receiver of receivers) {
      for (const { source } of this.containers.get(receiver) ?? []) receivers.add(source);
      const pending = (this.arrowsInto.get(receiver) ?? []).map(({ from }) => from);
      for (const sender of pending) {
        if (senders.has(sender)) continue;
        senders.add(sender);
        receivers.add(sender);
        for (const { target } of this.contents.get(sender) ?? []) pending.push(target);
      }
    }
    return senders;
  }
}
