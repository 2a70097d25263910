/** The commits that changed one resource on one node. */
import type { Basis } from '../basis';
import type { Ref } from '../diagnostic';
import type { TracedChange } from '../diff/change';
import { countOf } from '../wording';

export interface Commit {
  id: string;
  author: string;
  /** As ISO 8601, in the author's zone. */
  date: string;
  subject: string;
  body: string;
}

export interface HistoryEntry {
  /** Null for edits that are not committed yet. */
  commit: Commit | null;
  /** For a merge: those of the commits that it brought which touch the causes. */
  merged: Commit[];
  /** The resource is not known between this older commit and `commit`, so any of them may have made the change. */
  since?: Commit;
  changes: TracedChange[];
  /** The node has an error or a placeholder on one side, so the difference may be the doing of that. */
  partial?: true;
}

export interface HistorySummary {
  node: string;
  ref: Ref;
  /** How many commits of the first-parent line were searched, and for how many the node was evaluated. */
  commits: number;
  evaluated: number;
  /** `most`: enough entries were found. `shallow`: the clone has no older commits. */
  end: 'root' | 'most' | 'shallow';
  /** Nothing is known of the resource before this commit, or with null, at any commit. */
  unknownBefore?: { commit: Commit | null; reason: string };
  /** Of the newest state. */
  basis: Basis;
}

export const shortId = ({ id }: Commit): string => id.slice(0, 8);

export const signatureOf = ({ author, date }: Commit): string => `${author}, ${date.slice(0, 10)}`;

export function caveatsOfEntry({ since, partial }: HistoryEntry): string[] {
  return [
    since &&
      `Or an earlier commit, back to ${shortId(since)} (${since.subject}): in between, the node does not compile as far as this resource.`,
    partial && 'The node has an error or a placeholder on one side, which may be behind this difference.',
  ].filter((sentence) => typeof sentence === 'string');
}

/** What the list rests on, in sentences. */
export function describeSearch({ commits, evaluated, end, unknownBefore }: HistorySummary): string[] {
  const when = unknownBefore?.commit ? `before ${shortId(unknownBefore.commit)}` : 'at any commit';
  return [
    `Searched ${end === 'most' ? 'the last ' : ''}${countOf(commits, 'commit')}.`,
    evaluated < commits &&
      `The node was evaluated for ${evaluated.toLocaleString('en')}. The rest touch nothing that the resource is made from, and each run of them leaves it as it was.`,
    end === 'shallow' && 'This clone is shallow: run git fetch --unshallow for older commits.',
    unknownBefore && `Nothing is known of it ${when}: ${unknownBefore.reason}`,
  ].filter((sentence) => typeof sentence === 'string');
}
