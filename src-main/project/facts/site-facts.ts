import type { FleetGap } from '../../../src-shared/basis';
import type { KnownNode } from '../../../src-shared/discovery';
import { listOf } from '../../../src-shared/wording';
import type { SiteSnapshot } from '../../site';
import { type FactsStore, newestOf, spreadOver, type StoredFacts } from './facts-store';
import { readFactSets } from './shapes';

export type FactsSource = Pick<FactsStore, keyof FactsStore>;

const SOURCE = "the site's snapshot";

/** A snapshot's nodes are the fleet. The codebase's own facts serve the nodes for which it has none. */
export class SiteFacts implements FactsSource {
  readonly namesItsNodes = true;

  constructor(
    private readonly site: SiteSnapshot,
    private readonly saved: FactsStore,
  ) {}

  nodes(): KnownNode[] {
    return this.site.nodes.map(({ name }) => ({ name, origin: 'facts', place: {} }));
  }

  of(name: string): StoredFacts | undefined {
    const text = this.site.text(name, 'facts');
    if (text === undefined) return this.saved.namesItsNodes ? this.saved.of(name) : undefined;
    const [set] = readFactSets(SOURCE, text);
    return set && { ...set, source: SOURCE, isImported: true };
  }

  sample(): StoredFacts | undefined {
    const known = this.site.nodes.filter(({ parts }) => parts.includes('facts'));
    return newestOf(spreadOver(known).flatMap(({ name }) => this.of(name) ?? [])) ?? this.saved.sample();
  }
}

export function siteGaps(site: SiteSnapshot | undefined): FleetGap[] {
  const recovered = site?.nodes.flatMap(({ name, isRecovered }) => (isRecovered ? name : [])) ?? [];
  const gaps: FleetGap[] = [];
  if (site?.summary.filter !== undefined)
    gaps.push({
      code: 'node-not-known',
      message: "The site's snapshot holds only the nodes that a filter chose.",
      remedy: 'Import it without one to know them all.',
      place: {},
    });
  if (recovered.length > 0)
    gaps.push({
      code: 'classifier-not-saved',
      message: `The classes of ${listOf(recovered)} are recovered from catalogs, which lack a classifier's variables.`,
      remedy: "Import the server's cached nodes, or save what the classifier prints as enc/CERTNAME.yaml.",
      place: {},
    });
  return gaps;
}
