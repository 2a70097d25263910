import { distance } from 'fastest-levenshtein';

const MAX_COMPARED_LENGTH = 200;

/** The candidate that `name` is most likely a slip for, or undefined if none is near enough to suggest. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_COMPARED_LENGTH) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(3, Math.floor((name.length + 1) / 3));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue;
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits > limit) continue;
    best = candidate;
    limit = edits - 1;
  }
  return best;
}

const LEAST_TELLING_LENGTH = 6;

/** Surer than a suggestion. Short names, and those that differ only at the end, are often both real: `mssql`, `python3`. */
export function isSlipFor(name: string, other: string): boolean {
  const differsAtEnd = name.startsWith(other.slice(0, -1)) || other.startsWith(name.slice(0, -1));
  const isSwapped = distance(name, other) === 2;
  return (
    editsBetween(name, other) === 1 && (isSwapped || (name.length >= LEAST_TELLING_LENGTH && !differsAtEnd))
  );
}

/** Two swapped letters are one slip, though Levenshtein counts two. */
function editsBetween(one: string, other: string): number {
  const edits = distance(one, other);
  const sorted = (text: string): string => [...text].sort().join('');
  return edits === 2 && sorted(one) === sorted(other) ? 1 : edits;
}

/** A sentence to append to a message, or nothing. */
export const didYouMean = (suggestion: string | undefined): string =>
  suggestion === undefined ? '' : ` Did you mean '${suggestion}'?`;
