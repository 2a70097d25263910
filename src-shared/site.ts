/** What is known of a snapshot of a live site, and how it is worded. */
import { countOf } from './wording';

export interface SiteSummary {
  /** When the import began, in ISO 8601. */
  takenAt: string;
  /** The address, or the names of the files. */
  source: string;
  /** The query that chose its nodes, where it does not hold them all. */
  filter?: string;
  nodes: number;
  /** How many of the nodes have each. */
  facts: number;
  catalogs: number;
  reports: number;
  /** How many nodes have the classes that a classifier gave them, as worked out from their catalogs. */
  recovered: number;
  /** The number of nodes in each. */
  environments: Record<string, number>;
}

export interface ImportResult extends SiteSummary {
  /** The facts that the user had chosen in the window. */
  factsSetAside?: string;
}

export interface ImportProgress {
  stage: 'nodes' | 'facts' | 'catalogs' | 'reports' | 'files' | 'classes';
  done: number;
  total: number;
}

const STAGE_TEXTS: Record<ImportProgress['stage'], string> = {
  nodes: 'Listing nodes',
  facts: 'Reading facts',
  catalogs: 'Reading catalogs',
  reports: 'Reading reports',
  files: 'Reading files',
  classes: 'Recovering classes',
};

export const describeProgress = ({ stage, done, total }: ImportProgress): string =>
  total > 0 ? `${STAGE_TEXTS[stage]}: ${done} of ${total}` : STAGE_TEXTS[stage];

export function ageOf({ takenAt }: Pick<SiteSummary, 'takenAt'>, now: number): string {
  const minutes = Math.floor((now - Date.parse(takenAt)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${countOf(minutes, 'minute')} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? countOf(hours, 'hour') : countOf(Math.floor(hours / 24), 'day')} ago`;
}

/** Whole sentences. */
export function describeSite(site: SiteSummary, now: number): string[] {
  const { nodes, facts, catalogs, reports, recovered, filter } = site;
  const environments = Object.entries(site.environments).map(([name, count]) => `${name} (${count})`);
  return [
    `A snapshot of ${countOf(nodes, 'node')}, taken ${ageOf(site, now)} from ${site.source}.`,
    `It has ${countOf(facts, 'set of facts', 'sets of facts')}, ${countOf(catalogs, 'catalog')} and ${countOf(reports, 'report')}.`,
    ...(environments.length > 0 ? [`Environments: ${environments.join(', ')}.`] : []),
    ...(filter === undefined ? [] : [`It holds only the nodes that this finds: ${filter}`]),
    ...(recovered > 0 ? [`The classes of ${countOf(recovered, 'node')} are recovered from catalogs.`] : []),
  ];
}

export const describeFactsSetAside = ({ factsSetAside }: ImportResult): string[] =>
  factsSetAside === undefined
    ? []
    : [`The facts that you chose, ${factsSetAside}, are set aside until you forget the snapshot.`];

/** The snapshot, as the `catalog` of a comparison's side. */
export const SITE_SIDE = { name: 'the live site', site: true } as const;

const PUPPETDB = 'http://localhost:8080/pdb/query/v4';

/** For those who can reach PuppetDB only from its own server. */
export const CURL_COMMANDS = [
  'umask 077',
  ...['nodes', 'factsets', 'catalogs'].map((name) => `curl -sSf ${PUPPETDB}/${name} -o ${name}.json`),
  `curl -sSfG ${PUPPETDB}/reports --data-urlencode 'query=["=","latest_report?",true]' -o reports.json`,
];
