/** Goes round on one node: compile, make a guess against each error at once, and keep what helped. */
import { append, uniqueBy } from '../../../src-shared/collections';
import type { MadeUp } from '../../../src-shared/settings';
import { applied, compiles, isSound, type Change, type Guess, type Obstacle, type Trial } from './guess';

export interface Found {
  /** On top of what the search was given. */
  readonly changes: readonly Change[];
  readonly trial: Trial;
  /** The errors that all guesses were tried against, in vain. */
  readonly stubborn: readonly string[];
}

export interface Search {
  readonly madeUp: MadeUp;
  readonly start: readonly Change[];
  /** Errors that other nodes have shown to be beyond guessing. */
  readonly hopeless: ReadonlySet<string>;
  readonly maxRounds: number;
  readonly maxPlatforms: number;
  compile(madeUp: MadeUp): Promise<Trial>;
}

interface Step {
  readonly guess: Guess;
  readonly against: Obstacle;
}

const MAX_FAILURES = 6;
const MAX_TRIES_AT_SKIPS = 5;
const ROUNDS_AFTER_SKIP = 6;

const idOf = ({ changes }: Guess): string => JSON.stringify(changes);
const placeOf = ({ at }: Change): string => JSON.stringify(at);

/** A catalog that the agent takes counts most, then compiling. Short of that, a node that gets further is nearer. */
function isBetter(one: Trial, other: Trial): boolean {
  const rankOf = (trial: Trial): number =>
    compiles(trial) ? 2 + Number(isSound(trial)) : Number(trial.status === 'empty');
  return (
    (rankOf(one) - rankOf(other) ||
      one.resources - other.resources ||
      other.obstacles.length - one.obstacles.length) > 0
  );
}

class Rounds {
  private readonly tried = new Set<string>();
  private readonly failures = new Map<string, number>();
  private platforms = 0;

  constructor(private readonly search: Search) {}

  /** Another platform changes all the errors, so it is tried alone: the one that most of them speak for. */
  next({ obstacles, platform }: Trial): Step[] {
    const open = obstacles.map((against) => ({
      against,
      // An error has one vote for a guess, however many of its suspects lead there.
      guesses: uniqueBy(against.guesses, idOf).filter((guess) => this.isOpen(guess, against, platform)),
    }));
    const votes = new Map<string, Step[]>();
    for (const { against, guesses } of open.filter(({ guesses: [first] }) => first?.kind === 'platform'))
      for (const guess of guesses)
        if (guess.kind === 'platform') append(votes, idOf(guess), { guess, against });
    const [winner] = [...votes.values()].sort((a, b) => b.length - a.length);
    const steps =
      winner ??
      withoutClashes(open.flatMap(({ against, guesses: [guess] }) => (guess ? { guess, against } : [])));
    if (winner) this.platforms++;
    for (const { guess } of steps) this.tried.add(idOf(guess));
    return steps;
  }

  /** Those of the steps that are to stay. */
  judge(steps: readonly Step[], { obstacles }: Trial): Guess[] {
    const helped = ({ against: { id, count } }: Step): boolean =>
      (obstacles.find((each) => each.id === id)?.count ?? 0) < count;
    for (const step of steps) {
      const { id } = step.against;
      if (step.guess.kind !== 'fill') this.failures.set(id, (this.failures.get(id) ?? 0) + 1);
    }
    return steps.filter((step) => step.guess.kind === 'fill' || helped(step)).map(({ guess }) => guess);
  }

  private isOpen(guess: Guess, { id }: Obstacle, platform: string): boolean {
    const { hopeless, maxPlatforms } = this.search;
    if (this.tried.has(idOf(guess))) return false;
    if (guess.kind === 'fill') return true;
    if (guess.kind === 'platform' && (this.platforms >= maxPlatforms || guess.changes[0]?.value === platform))
      return false;
    return !hopeless.has(id) && (this.failures.get(id) ?? 0) < MAX_FAILURES;
  }
}

/** Two errors may want the same guess, but not two values in one place. */
function withoutClashes(steps: readonly Step[]): Step[] {
  const owners = new Map<string, string>();
  return steps.filter(({ guess }) => {
    const places = guess.changes.filter(({ at }) => at[0] === 'nodes' || at[0] === 'stubs').map(placeOf);
    if (places.some((place) => (owners.get(place) ?? idOf(guess)) !== idOf(guess))) return false;
    for (const place of places) owners.set(place, idOf(guess));
    return true;
  });
}

async function searchErrors(search: Search): Promise<Found> {
  const compile = (changes: readonly Change[]): Promise<Trial> =>
    search.compile(applied(search.madeUp, changes));
  const rounds = new Rounds(search);
  let changes = search.start;
  let trial = await compile(changes);
  let best = { changes, trial };
  for (let round = 0; round < search.maxRounds && !isSound(trial); round++) {
    const steps = rounds.next(trial);
    if (steps.length === 0) return { ...best, stubborn: trial.obstacles.map(({ id }) => id) };
    const tried = [...changes, ...steps.flatMap(({ guess }) => guess.changes)];
    const result = await compile(tried);
    const kept = rounds.judge(steps, result);
    const isStepForward =
      kept.length > 0 && !compiles(best.trial) && result.status !== 'empty' && !isBetter(best.trial, result);
    if (isBetter(result, best.trial) || isStepForward) best = { changes: tried, trial: result };
    // What is taken back costs no compile: the next round shows the effect.
    if (kept.length > 0 || isSound(result)) trial = result;
    changes = [...changes, ...kept.flatMap((guess) => guess.changes)];
  }
  return { ...best, stubborn: [] };
}

/**
 * A result for a skipped function lets more code run, which may then fail. So it is kept only if the node gets further
 * with it. All are tried together, since a resource may need several, and then each alone.
 */
export async function searchNode(search: Search): Promise<Found> {
  let found = await searchErrors(search);
  const maxRounds = Math.min(search.maxRounds, ROUNDS_AFTER_SKIP);
  const inVain = new Set(search.hopeless);
  let mayGoTogether = true;
  for (let tries = 0; tries < Math.min(maxRounds, MAX_TRIES_AT_SKIPS); tries++) {
    const open = found.trial.skips.filter(({ id, guesses }) => !inVain.has(id) && guesses.length > 0);
    const skips: Obstacle[] = mayGoTogether ? open : open.slice(0, 1);
    if (skips.length === 0) break;
    const start = [...found.changes, ...skips.flatMap(({ guesses }) => guesses[0]?.changes ?? [])];
    const answered = await searchErrors({ ...search, start, maxRounds, maxPlatforms: 0 });
    if (isBetter(answered.trial, found.trial)) found = answered;
    else if (skips.length > 1) mayGoTogether = false;
    else for (const { id } of skips) inVain.add(id);
  }
  const unanswered = [...inVain].filter((id) => !search.hopeless.has(id));
  return { ...found, stubborn: [...found.stubborn, ...unanswered] };
}
