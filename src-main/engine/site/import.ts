import { basename, resolve } from 'node:path';
import type { ImportRequest } from '../../../src-shared/api/site';
import { FailureError, outcomeOf } from '../../../src-shared/failure';
import type { ImportProgress, ImportResult } from '../../../src-shared/site';
import { listOf } from '../../../src-shared/wording';
import type { Draft } from '../../site';
import { importFiles, importServer, PuppetDbClient } from '../../site/import';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';
import { setFactsAside } from './chosen-facts';

interface Work {
  readonly codebase: Codebase;
  readonly signal: AbortSignal;
  readonly progress: (progress: ImportProgress) => void;
}

/** Whatever goes wrong, the last snapshot stays as it was. */
export async function importSite({ from, classifier }: ImportRequest, work: Work): Promise<ImportResult> {
  const { codebase, signal, progress } = work;
  const client = 'url' in from ? new PuppetDbClient(from, signal) : undefined;
  const [paths, filter] = 'url' in from ? [[], from.filter] : [from.paths, undefined];
  const source = client?.address ?? listOf(paths.map((path) => basename(resolve(path))));
  const draft = codebase.sites.begin({ source, filter });
  try {
    await (client
      ? importServer(client, filter, draft, progress)
      : importFiles(paths, draft, progress, signal));
    if (draft.names.length === 0)
      throw new FailureError(
        'bad-import',
        `No active node ${filter ? 'fits the filter' : 'was found'} in ${source}.`,
      );
    await recoverClasses(draft, classifier ?? false, work);
    signal.throwIfAborted();
    const id = draft.seal();
    const { summary } = codebase.sites.open(id);
    const factsSetAside = setFactsAside(codebase);
    // Last, since it removes the snapshot that a failure would fall back on.
    codebase.sites.adopt(id);
    codebase.changed('settings');
    return { ...summary, ...(factsSetAside !== undefined && { factsSetAside }) };
  } catch (error) {
    draft.discard();
    throw error;
  }
}

/** Without a sign of a classifier, a class that the code does not declare is drift, and must not be explained away. */
async function recoverClasses(draft: Draft, isKnownToBeInUse: boolean, work: Work): Promise<void> {
  const { codebase, signal, progress } = work;
  const today = await codebase.plainSnapshot();
  const { facts: _setAside, ...settings } = today.settings;
  const snapshot: Snapshot = { ...today, settings: { ...settings, site: draft.seal() } };
  // Faults in the code or its settings are for other commands to report.
  const survey = await outcomeOf(() => codebase.run('site/unclassifiedNodes', snapshot, { signal }));
  if (!survey.ok) return;
  const { nodes, namesClassifier } = survey.value;
  if (!isKnownToBeInUse && !namesClassifier && !(await areAllBare(nodes, snapshot, work))) return;
  const results = codebase.each(nodes, async (node) => ({
    node,
    found: await outcomeOf(() =>
      codebase.run('site/recoveredClasses', { ...snapshot, node }, { signal, background: true }),
    ),
  }));
  let done = 0;
  for await (const { node, found } of results) {
    signal.throwIfAborted();
    if (found.ok && Object.keys(found.value).length > 0)
      draft.addRecovered(node, { classes: found.value, parameters: {} });
    progress({ stage: 'classes', done: ++done, total: nodes.length });
  }
}

/** One at a time, since the first node mostly settles it. */
async function areAllBare(nodes: string[], snapshot: Snapshot, { codebase, signal }: Work): Promise<boolean> {
  for (const node of nodes) {
    const isBare = await outcomeOf(() => codebase.run('site/getsNoClass', { ...snapshot, node }, { signal }));
    if (!isBare.ok || !isBare.value) return false;
  }
  return true;
}
