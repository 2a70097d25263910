/** Parts what no known node reaches into what is safe to delete, and what may yet be needed. */
import {
  UNUSED_KINDS,
  type UnreachedItem,
  type UnusedItem,
  type UnusedReport,
} from '../../../src-shared/api/overview';
import { isSound, type Basis } from '../../../src-shared/basis';
import { groupBy } from '../../../src-shared/collections';
import { listOf } from '../../../src-shared/wording';
import { baseName, childOf, pathWithin } from '../../source';
import { moduleFolders, type Discovery } from '../../project';
import { askTree, type TreeRecipe } from '../lasting/of-tree';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import type { Reach } from './reach-sets';
import { outOfReach, type Candidate } from './out-of-reach';
import { fits, GAP, hasGap, type Name } from './reference';
import { type Code, referencesIn } from './references';

export interface UnusedQuestion {
  readonly reach: Reach;
  readonly basis: Basis;
  /** Whether to look inside third-party modules. */
  readonly thirdParty: boolean;
}

type Need = Pick<UnreachedItem, 'reason' | 'referrer'>;

export function findUnused(
  discovery: Discovery,
  question: Snapshot & UnusedQuestion,
  context: TaskContext,
): Pick<UnusedReport, 'items' | 'unreached'> {
  const candidates = outOfReach(discovery, question.reach, question.thirdParty).sort(
    (a, b) => UNUSED_KINDS.indexOf(a.item.kind) - UNUSED_KINDS.indexOf(b.item.kind),
  );
  const { tree, layout, puppet } = discovery;
  const { filesRead, ownModules } = question.reach;
  const referred = askTree(
    REFERRERS,
    { tree, snapshot: question },
    { layout, puppet, candidates, filesRead: [...filesRead], ownModules: [...ownModules] },
    context,
  );
  const doubtOf = doubts(discovery, question.basis);
  const items: UnusedItem[] = [];
  const unreached: UnreachedItem[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const { item, kept } = candidate;
    const reason = kept ?? doubtOf(candidate);
    const need = referred[index] ?? (reason === undefined ? undefined : { reason });
    if (need) unreached.push({ ...item, ...need });
    else items.push(item);
  }
  return { items, unreached };
}

const keyOf = ({ kind, text }: Name): string => `${kind} ${text}`;

/** A thing's mention of itself does not count. */
function liesIn({ item: { kind, place }, lastLine }: Candidate, file: string, line = 0): boolean {
  if (kind === 'hiera-key' || pathWithin(place.file ?? '', file) === undefined) return false;
  return lastLine === undefined || (line >= (place.line ?? 0) && line <= lastLine);
}

interface Search extends Omit<Code, 'tree'> {
  readonly candidates: readonly Candidate[];
  readonly filesRead: readonly string[];
  readonly ownModules: readonly string[];
}

/** It parses every file of every module, and so is worth storing. */
const REFERRERS: TreeRecipe<Search, (Need | undefined)[]> = {
  name: 'referrers',
  answer(tree, { candidates, filesRead, ownModules, ...code }) {
    const reach = { filesRead: new Set(filesRead), ownModules: new Set(ownModules) };
    const needs = referredTo(candidates, { ...code, tree }, reach);
    return candidates.map((candidate) => needs.get(candidate));
  },
};

/** Code that is itself unused counts too, so that each item can be deleted by itself. */
function referredTo(
  candidates: readonly Candidate[],
  code: Code,
  reach: Pick<Reach, 'filesRead' | 'ownModules'>,
): Map<Candidate, Need> {
  const [exact, computed] = [new Map<Candidate, Need>(), new Map<Candidate, Need>()];
  if (candidates.length === 0) return exact;
  const named = candidates.flatMap((candidate) => candidate.names.map((name) => ({ ...name, candidate })));
  const [byName, byKind] = [groupBy(named, keyOf), groupBy(named, ({ kind }) => kind)];
  const fitting = new Map<string, typeof named>();

  for (const { file, module, references } of referencesIn(code, reach.filesRead)) {
    // Else one idle class of a library, which includes whatever it is told to, would keep every class.
    const mayNameAnything = module === undefined || reach.ownModules.has(module) || reach.filesRead.has(file);
    for (const reference of references) {
      const { kind, text, line } = reference;
      if (text.startsWith(GAP) && !mayNameAnything) continue;
      const key = keyOf(reference);
      if (hasGap(text) && !fitting.has(key))
        fitting.set(
          key,
          (byKind.get(kind) ?? []).filter((name) => fits(text, name.text)),
        );
      const [matches, needs] = hasGap(text) ? [fitting, computed] : [byName, exact];
      for (const { candidate } of matches.get(key) ?? []) {
        if (needs.has(candidate) || liesIn(candidate, file, line)) continue;
        const reason = hasGap(text) ? 'A computed name may stand for it.' : 'Code or data names it.';
        needs.set(candidate, { reason, referrer: { file, line } });
      }
    }
  }
  return new Map([...computed, ...exact]);
}

/** What Catwalk cannot see may name a thing as well. */
function doubts(discovery: Discovery, basis: Basis): (candidate: Candidate) => string | undefined {
  const { tree, layout, settings, classifications } = discovery;
  const hasGapOf = (...codes: string[]): boolean => basis.gaps.some(({ code }) => codes.includes(code));
  const modules = new Set(moduleFolders(tree, layout).map(baseName));
  const assigned = new Set(
    [
      ...Object.values(settings.nodes ?? {}),
      ...classifications.nodes().map(({ name }) => classifications.of(name)),
    ].flatMap((node) => Object.keys(node?.classes ?? {})),
  );
  const mayLackModules = layout.missingModules.length > 0 || !isSound(basis);

  return ({ item: { kind, name, place }, names }) => {
    const classes = kind === 'define' ? [] : names.filter((each) => each.kind === 'class');
    const [owner = '', inner] = name.split('::');
    if (classes.some(({ text }) => assigned.has(text))) return 'It is given to a node that was not compiled.';
    if (layout.serverFolders.length > 0)
      return `What only the server has may name it: ${listOf(layout.serverFolders)}.`;
    if (hasGapOf('missing-manifest', 'missing-datadir'))
      return 'The manifest or the data that was not found may name it.';
    if (classes.length > 0 && hasGapOf('classifier-not-saved', 'empty-catalog'))
      return 'A classifier may give it to a node.';
    if (layout.rootModule && ['class', 'define', 'function'].includes(kind))
      return 'Those who use this module may need it.';
    if (kind === 'hiera-key' && inner !== undefined && !modules.has(owner) && mayLackModules)
      return `The module ${owner} is not at hand, and may look it up.`;
    const isLibrary = kind === 'module' && tree.kind(childOf(place.file ?? '', 'metadata.json'));
    return isLibrary && layout.missingModules.length > 0
      ? 'A module that is not at hand may depend on it.'
      : undefined;
  };
}
