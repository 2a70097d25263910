/** Applies fixes one after another, each only if it leaves the nodes that lack its problem as they are. */
import type { FixesMade } from '../../../src-shared/api/local';
import type { SharedDiagnostic } from '../../../src-shared/diagnostic';
import { objectionTo } from '../../../src-shared/edit-effect';
import type { Codebase } from '../codebase';
import { effectOf } from '../edits/effect';
import { withEdits, type Snapshot } from '../snapshot';
import { addressOf, fixesOf, sharedDiagnostics, type Survey, surveyNodes } from './problems';

const MOST_ROUNDS = 200;

export interface Repair extends FixesMade {
  /** The codebase with the fixes, and its problems. */
  snapshot: Snapshot;
  survey: Survey;
  /** Each file as it was first read for an edit; null if there was none. */
  before: Record<string, string | null>;
}

interface Progress extends Omit<Repair, 'refused'> {
  /** By problem. */
  refused: Map<string, FixesMade['refused']>;
  /** The problems whose fix was not evaluated only because these other nodes fail. */
  waiting: Map<string, string[]>;
}

interface Job {
  codebase: Codebase;
  nodes: readonly string[];
  everyNode: readonly string[];
}

/** An account may well come from a directory service, which only a person can know. */
const isAutomatic = ({ fixable, code }: SharedDiagnostic): boolean =>
  fixable === true && code !== 'unmanaged-owner';

const identityOf = ({ code, file, message }: SharedDiagnostic): string =>
  JSON.stringify([code, file, message.replace(/:\d+/g, '')]);

/** Applies the first fix that is safe, if there is one. It need not have been evaluated on the `excused` nodes. */
async function fixOne(
  { codebase, nodes, everyNode }: Job,
  state: Progress,
  diagnostic: SharedDiagnostic,
  excused: ReadonlySet<string>,
): Promise<boolean> {
  const identity = identityOf(diagnostic);
  const fleet = { codebase, snapshot: state.snapshot, nodes: everyNode };
  const refused: FixesMade['refused'] = [];
  state.refused.set(identity, refused);
  state.waiting.delete(identity);
  for (const fix of await fixesOf(codebase, state.snapshot, diagnostic)) {
    const effect = await effectOf(fleet, fix, { problem: addressOf(diagnostic) });
    const unevaluated = effect.unevaluated.filter((node) => !excused.has(node));
    const reason = objectionTo({ ...effect, unevaluated });
    if (reason === undefined) {
      state.applied.push({ diagnostic, fix });
      const { before, after } = await codebase.run('edits/editedFiles', {
        ...state.snapshot,
        edits: fix.edits,
      });
      state.before = { ...before, ...state.before };
      state.snapshot = withEdits(state.snapshot, after);
      state.survey = await surveyNodes(codebase, state.snapshot, nodes);
      state.waiting.delete(identity);
      return true;
    }
    refused.push({ fix, reason });
    const onOthers = unevaluated.filter((node) => !effect.basis.failed.includes(node));
    if (!objectionTo({ ...effect, unevaluated: onOthers })) state.waiting.set(identity, unevaluated);
  }
  return false;
}

async function fixAll(job: Job, start: Progress, excused: ReadonlySet<string>): Promise<Progress> {
  const state = structuredClone(start);
  const hopeless = new Set<string>();
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const next = sharedDiagnostics(state.survey).find(
      (each) => isAutomatic(each) && !hopeless.has(identityOf(each)),
    );
    if (!next) break;
    if (!(await fixOne(job, state, next, excused))) hopeless.add(identityOf(next));
    // The fix may have mended a node that others were waiting for.
    else for (const identity of state.waiting.keys()) hopeless.delete(identity);
  }
  return state;
}

/** Failing nodes may each hold up the other's fix. Those are made together, if all the nodes then compile in full. */
async function pastDeadlock(job: Job, stuck: Progress): Promise<Progress> {
  const awaited = new Set([...stuck.waiting.values()].flat());
  if (awaited.size < 2) return stuck;
  const together = await fixAll(job, stuck, awaited);
  return [...awaited].every((node) => together.survey.get(node)?.status === 'complete') ? together : stuck;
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
  const job = { codebase, nodes, everyNode: [...new Set([...nodes, ...known])] };
  const survey = await surveyNodes(codebase, snapshot, nodes);
  const start = { applied: [], refused: new Map(), waiting: new Map(), before: {}, snapshot, survey };
  const end = await pastDeadlock(job, await fixAll(job, start, new Set()));
  return { ...end, refused: [...end.refused.values()].flat() };
}
