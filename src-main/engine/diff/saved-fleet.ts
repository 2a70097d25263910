/** A side that has a saved catalog for each of many nodes: the site's snapshot, or a folder. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Drift } from '../../../src-shared/diff/set-up';
import type { KnownNode } from '../../../src-shared/discovery';
import { FailureError, failureOf } from '../../../src-shared/failure';
import { listOf } from '../../../src-shared/wording';
import { readSavedCatalog, type Side } from '../../analysis/diff';
import { shortenings } from '../../compiler/loading';
import { isPreset, type Discovery } from '../../project';
import type { SiteSnapshot } from '../../site';
import { savedText } from '../../source/saved-text';
import { attempt } from '../../storage/disk-errors';
import { discoveryWithCode } from '../compile/discovery-of';
import { siteOf } from '../site/site-of';
import type { TaskContext } from '../workers/task-context';
import { isSavedFleet, type Plan, type SidePlan } from './plan-types';

const REAL_ORIGINS: readonly KnownNode['origin'][] = ['facts', 'definition', 'hiera', 'enc', 'settings'];

function requireSite({ snapshot }: SidePlan, context: TaskContext): SiteSnapshot {
  const site = siteOf(snapshot, context);
  if (site) return site;
  throw new FailureError(
    'no-snapshot',
    "This codebase has no snapshot of its site. Take one with 'catwalk import'.",
  );
}

const folderOf = ({ catalog, snapshot }: SidePlan): string | undefined =>
  catalog && 'folder' in catalog ? resolve(snapshot.tree.root, catalog.folder) : undefined;

/** Fails with `unknown-node` or `bad-catalog`. */
export function savedSideOf(side: SidePlan, node: string, context: TaskContext): Side {
  const folder = folderOf(side);
  const file = `${node}.json`;
  const text =
    folder === undefined
      ? requireSite(side, context).text(node, 'catalog')
      : /[\\/]/.test(node)
        ? undefined
        : attempt(() => savedText(readFileSync(join(folder, file))));
  if (text === undefined)
    throw new FailureError('unknown-node', `There is no catalog of ${node} in ${side.label}.`);
  const saved = readSavedCatalog(folder === undefined ? `The catalog of ${node}` : file, text);
  if ((saved.node ?? node) === node) return { ...saved.side, isOfFleet: true };
  throw new FailureError(
    'bad-catalog',
    `${file} is the catalog of ${saved.node}. Name each file for its node.`,
  );
}

function nodesIn(folder: string): string[] {
  const files = attempt(() => readdirSync(folder));
  if (!files) throw new FailureError('no-such-folder', `There is no folder ${folder}.`);
  return files.flatMap((file) => /^([^.].*)\.json$/.exec(file)?.[1] ?? []).sort();
}

function admits(discovery: Discovery, node: string): boolean {
  try {
    discovery.target(node);
  } catch (error) {
    return failureOf(error).code !== 'unknown-node';
  }
  return true;
}

/** The nodes that both sides have, and what is to be said of the others. */
export async function matchNodes(
  { from, to }: Pick<Plan, 'from' | 'to'>,
  context: TaskContext,
): Promise<{ compared: string[]; drift: Drift }> {
  const [saved, code] = isSavedFleet(from) ? [from, to] : [to, from];
  if (code.catalog)
    throw new FailureError('usage', `Compare ${saved.label} with code, not with another saved catalog.`);
  const folder = folderOf(saved);
  const site = folder === undefined ? requireSite(saved, context) : undefined;
  const discovery = await discoveryWithCode(code.snapshot, context);
  const { environment } = discovery.layout;
  const all = site?.nodes ?? nodesIn(folder ?? '').map((name) => ({ name, environment, parts: ['catalog'] }));
  const here = all.filter((node) => (node.environment ?? environment) === environment);
  const withCatalog = here.filter(({ parts }) => parts.includes('catalog')).map(({ name }) => name);
  if (site && here.length === 0) {
    const others = listOf(Object.keys(site.summary.environments));
    const message = `No node of the snapshot is in the environment ${environment}, only in ${others}. Choose one, as with --environment.`;
    throw new FailureError('no-catalogs', message);
  }
  if (withCatalog.length === 0)
    throw new FailureError('no-catalogs', `There is no catalog in ${saved.label}.`);

  const known = new Set(discovery.nodeNames());
  const shown = withCatalog.filter((name) => !discovery.settings.nodes?.[name]?.hidden);
  const compared = new Set(shown.filter((name) => known.has(name) || admits(discovery, name)));
  if (compared.size === 0)
    throw new FailureError(
      'no-catalogs',
      `The code knows none of the nodes in ${saved.label}: ${listOf(withCatalog)}.`,
    );
  const withoutSite = { ...code.snapshot, settings: { ...code.snapshot.settings, site: undefined } };
  const inCode = (site ? await discoveryWithCode(withoutSite, context) : discovery).nodes();
  const savedNames = new Set(all.flatMap(({ name }) => shortenings(name)));
  const isPartial = site?.summary.filter !== undefined;
  const isHere = new Set(here.map(({ name }) => name));
  return {
    compared: [...compared],
    drift: {
      ...(site && { snapshot: site.summary }),
      onlySaved: shown.filter((name) => !compared.has(name)),
      onlyInCode: inCode
        .filter(({ name, origin }) => !isPartial && REAL_ORIGINS.includes(origin) && !savedNames.has(name))
        .map(({ name }) => name),
      withoutCatalog: here.filter(({ parts }) => !parts.includes('catalog')).map(({ name }) => name),
      withoutFacts: [...compared].filter(
        (name) =>
          !discovery.site?.node(name)?.parts.includes('facts') &&
          isPreset(attempt(() => discovery.target(name).factsSource) ?? ''),
      ),
      inOtherEnvironments: all.map(({ name }) => name).filter((name) => !isHere.has(name)),
    },
  };
}
