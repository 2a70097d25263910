import { uniqueBy } from '../../../src-shared/collections';
import type { JsonObject } from '../../../src-shared/settings';
import { importedSecretsOf, secretsOf, secretsWithoutOrigins } from '../../analysis/secrets';
import { exportsOf, storedFacts, storedParameters, toCatalogResource } from '../../compiler';
import { isInCatalog, type Compilation } from '../../compiler/model';
import type { ExportedResource, Question } from '../../compiler/settings';
import { isPreset } from '../../project';
import type { SiteSnapshot } from '../../site';
import { importedResources, normalised, storedNode } from '../../site/query';
import type { StoredNode, StoredResource } from '../../site/query';
import { discoveryOf } from '../compile/discovery-of';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import type { PackedNodes, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { databaseOf } from './database-of';

/** One run of one node. */
export interface NodeRun {
  /** Null for a node that fails: Puppet would store nothing of it. */
  readonly exports: readonly ExportedResource[] | null;
  /** For such a node, those of its catalog in the site's snapshot, which PuppetDB would keep. */
  readonly lastExports?: readonly ExportedResource[] | undefined;
  /** It met a placeholder, so the real node may export something else. */
  readonly incomplete: boolean;
  /** The types that it collects. */
  readonly collects: readonly string[];
  /** With the digest of each answer, if it got one. */
  readonly asked: readonly { readonly question: Question; readonly digest: string | undefined }[];
  readonly hasRealFacts: boolean;
  /** Only where the fleet's nodes are being stored for queries. */
  readonly stored?: StoredNode | undefined;
}

/** Where a server usually has the code. */
const ENVIRONMENTS = '/etc/puppetlabs/code/environments';

function storedResources(compilation: Compilation): StoredResource[] {
  const { resources, dialect, settings } = compilation;
  const secrets = secretsOf(compilation);
  return resources
    .filter((resource) => isInCatalog(resource) || (resource.exported && !resource.duplicateOf))
    .map((resource) => {
      const { type, title, tags, exported, file, line } = toCatalogResource(
        { resource, parameters: new Map() },
        dialect,
      );
      const parameters = storedParameters(resource, dialect);
      const held = secrets.exist ? secrets.inExport(resource, Object.keys(parameters)) : undefined;
      // PuppetDB has no place for what was collected from another node.
      const isPlaced = file !== undefined && !resource.declaration.exporter;
      return {
        type,
        title,
        tags,
        exported,
        file: isPlaced ? `${ENVIRONMENTS}/${settings.environment}/${file}` : null,
        line: isPlaced ? (line ?? null) : null,
        parameters,
        secrets: held && Object.values(held).flat(),
      };
    });
}

/** A template that goes through a collected hash meets its keys in PostgreSQL's order. */
function withStoredKeyOrder(exported: ExportedResource): ExportedResource {
  const parameters = Object.entries(exported.parameters).map(
    ([name, json]) => [name, normalised(json)] as const,
  );
  return { ...exported, parameters: Object.fromEntries(parameters) };
}

/** `known` are the secrets of the node's own compile, as far as that got. */
function lastStored(
  site: SiteSnapshot | undefined,
  node: string,
  known: readonly string[],
): { resources?: StoredResource[]; exports?: ExportedResource[] } {
  const rows = site && importedResources(site, node);
  const last = rows?.map((row) => ({ row, secrets: secretsWithoutOrigins(row, known) }));
  return {
    resources: last?.map(({ row, secrets }) => ({
      ...row,
      secrets: secrets && Object.values(secrets).flat(),
    })),
    exports: last
      ?.filter(({ row }) => row.exported)
      .map(({ row: { type, title, tags, parameters }, secrets }) => ({
        node,
        type,
        title,
        tags,
        parameters,
        secrets,
      })),
  };
}

/** A node of another environment runs other code, unless no node is in this one. */
function runsOtherCode(site: SiteSnapshot | undefined, node: string, environment: string): boolean {
  const own = site?.node(node)?.environment ?? environment;
  return own !== environment && site?.nodes.some((each) => each.environment === environment) === true;
}

/** What a compile alone tells. Facts and resources are given only where nodes are being stored. */
interface Compiled extends Omit<NodeRun, 'lastExports' | 'stored'> {
  readonly environment: string;
  readonly facts: JsonObject | undefined;
  readonly secretsInFacts: readonly string[];
  readonly resources: StoredResource[] | undefined;
  /** For telling the secrets of its last catalog. */
  readonly secrets: readonly string[];
}

const RUN: NodeRecipe<Compiled, { stores: boolean; usesLastCatalog: 'always' | 'on-failure' | 'never' }> = {
  name: 'exports',
  answer([{ analysis, factsSource }], { stores, usesLastCatalog }) {
    const { compilation } = analysis;
    const { history, problems, unknowns, settings } = compilation;
    const isElsewhere = usesLastCatalog === 'always';
    // An arrow's target may be another node's export, and that node may be waiting for this one's.
    const failed =
      isElsewhere ||
      problems.some(({ severity, code }) => severity === 'error' && code !== 'missing-dependency');
    const collects = history.collections.flatMap(({ syntax, type }) =>
      syntax?.exported && type !== undefined ? type : [],
    );
    return {
      exports: failed
        ? null
        : exportsOf(compilation, (...exported) => secretsOf(compilation).inExport(...exported)).map(
            withStoredKeyOrder,
          ),
      incomplete: !isElsewhere && unknowns.some(({ stubbed }) => !stubbed),
      collects: [...new Set(collects)],
      asked: uniqueBy(history.queries, ({ key }) => key).map(({ question, digest }) => ({
        question,
        digest,
      })),
      hasRealFacts: !isPreset(factsSource),
      environment: settings.environment,
      facts: stores ? storedFacts(compilation) : undefined,
      secretsInFacts: stores ? importedSecretsOf(compilation.node).inFacts : [],
      resources: stores && !failed ? storedResources(compilation) : undefined,
      secrets: failed && usesLastCatalog !== 'never' ? secretsOf(compilation).texts : [],
    };
  },
  unmasked: {
    holdsSecrets: ({ exports, resources = [], secrets, secretsInFacts }) =>
      secrets.length + secretsInFacts.length > 0 ||
      [...(exports ?? []), ...resources].some((each) => each.secrets),
  },
};

export async function nodeRun(target: Target, context: TaskContext): Promise<NodeRun> {
  const { node: name, fleet } = target;
  const { site, layout } = await discoveryOf(target, context);
  const isElsewhere = runsOtherCode(site, name, layout.environment);
  const stores = typeof fleet === 'object' && fleet.round?.storesNodes === true;
  const usesLastCatalog = isElsewhere ? 'always' : site ? 'on-failure' : 'never';
  const { environment, facts, secretsInFacts, resources, secrets, ...run } = await askNode(
    RUN,
    target,
    { stores, usesLastCatalog },
    context,
  );
  const last = run.exports ? {} : lastStored(site, name, secrets);
  const stored =
    facts &&
    storedNode({
      name,
      environment: (run.exports ? undefined : site?.node(name)?.environment) ?? environment,
      status: site?.document(name, 'status'),
      facts,
      ...(secretsInFacts.length > 0 && { secretsInFacts }),
      resources: resources ?? last.resources,
    });
  return { ...run, lastExports: last.exports, stored };
}

export async function answerDigest(
  { nodes, question }: { nodes: PackedNodes; question: Question },
  context: TaskContext,
): Promise<string> {
  return (await databaseOf(nodes, context)).resultOf(question).digest;
}
