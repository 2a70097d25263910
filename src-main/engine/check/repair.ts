/** Applies fixes one after another, each checked against every node and not only the one that had the problem. */
import type { FixesMade } from '../../../src-shared/api/local';
import { type Fix, isError, type SharedDiagnostic } from '../../../src-shared/diagnostic';
import { editedText } from '../../../src-shared/edits';
import type { Codebase } from '../codebase';
import { type Snapshot, withEdits } from '../snapshot';
import { fixesOf, sharedDiagnostics, type Survey, surveyNodes } from './problems';
import type { Diagnosis } from './tasks';

const MOST_ROUNDS = 200;

export interface Repair extends FixesMade {
  /** The codebase with the fixes, and its problems. */
  snapshot: Snapshot;
  survey: Survey;
  /** Each file as it was first read for an edit; null if there was none. */
  before: Record<string, string | null>;
}

/** An account may well come from a directory service, which only a person can know. */
const isAutomatic = ({ fixable, code }: SharedDiagnostic): boolean =>
  fixable === true && code !== 'unmanaged-owner';

const identityOf = ({ code, file, message }: SharedDiagnostic): string =>
  JSON.stringify([code, file, message.replace(/:\d+/g, '')]);

async function edited(codebase: Codebase, { snapshot, before }: Repair, { edits }: Fix): Promise<Snapshot> {
  const files = [...new Set(edits.map(({ file }) => file))];
  const sources = await codebase.run('check/sources', { ...snapshot, files });
  for (const file of files) if (!(file in snapshot.tree.overlay)) before[file] = sources[file]?.text ?? null;
  const texts = files.map((file) => [
    file,
    editedText(
      sources[file]?.text ?? '',
      edits.filter((edit) => edit.file === file),
    ),
  ]);
  return withEdits(snapshot, Object.fromEntries(texts));
}

function lostBetween(before: Diagnosis | undefined, after: Diagnosis | undefined): string[] {
  const kept = new Set(after?.resources);
  return before?.resources.filter((ref) => !kept.has(ref)) ?? [];
}

/** A node that has more errors after the fix, or fewer resources. A corrected title may go everywhere. */
function harmedNode(before: Survey, after: Survey, checkedOn: string): string | undefined {
  const renamed = new Set(lostBetween(before.get(checkedOn), after.get(checkedOn)));
  const errorsIn = (survey: Survey, node: string): number =>
    survey.get(node)?.diagnostics.filter(isError).length ?? 0;
  return [...before.keys()].find(
    (node) =>
      errorsIn(after, node) > errorsIn(before, node) ||
      lostBetween(before.get(node), after.get(node)).some((ref) => !renamed.has(ref)),
  );
}

/** Works on an overlay, and changes no file. `nodes` are the ones to fix; no known node may suffer. */
export async function repair(
  codebase: Codebase,
  original: Snapshot,
  nodes: readonly string[],
): Promise<Repair> {
  const { puppet, nodes: known } = await codebase.nodes(original);
  // An edit must not change which Puppet the code is taken to be for.
  const snapshot = { ...original, settings: { ...original.settings, puppet } };
  const everyNode = [...new Set([...nodes, ...known])];
  const state: Repair = {
    applied: [],
    refused: [],
    before: {},
    snapshot,
    survey: await surveyNodes(codebase, snapshot, everyNode),
  };
  const ofNodes = (survey: Survey): Survey => new Map([...survey].filter(([node]) => nodes.includes(node)));
  const hopeless = new Set<string>();

  async function fixOne(diagnostic: SharedDiagnostic): Promise<boolean> {
    for (const fix of await fixesOf(codebase, state.snapshot, diagnostic)) {
      const trial = await edited(codebase, state, fix);
      const survey = await surveyNodes(codebase, trial, everyNode);
      const node = harmedNode(state.survey, survey, diagnostic.nodes[0] ?? '');
      if (node !== undefined) {
        state.refused.push({ fix, node });
        continue;
      }
      state.applied.push({ diagnostic, fix });
      Object.assign(state, { snapshot: trial, survey });
      return true;
    }
    return false;
  }

  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const next = sharedDiagnostics(ofNodes(state.survey)).find(
      (each) => isAutomatic(each) && !hopeless.has(identityOf(each)),
    );
    if (!next) break;
    if (!(await fixOne(next))) hopeless.add(identityOf(next));
  }
  return { ...state, survey: ofNodes(state.survey) };
}
