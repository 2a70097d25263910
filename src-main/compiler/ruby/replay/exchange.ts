/**
 * Most nodes put the same requests to Ruby. A request that was made before, in the same state, is not run
 * again: the questions that Ruby asked are put to this compile, with all their effects, and if it gives the
 * same answers then Ruby would give the same result.
 */
import { LRUCache } from 'lru-cache';
import type { Value } from '../../../values/value';
import { fingerprint, weightOf } from './fingerprint';
import type { RubyState } from './ruby-state';

export type Question = readonly [name: string, ...fields: Value[]];

/**
 * `passing`: the answer bears on this request only. `lasting`: Ruby remembers it, or loads code because of it.
 * `implied`: an earlier answer has settled it already. `unique`: it has to do with this very interpreter.
 */
export const BEARINGS = ['passing', 'lasting', 'implied', 'unique'] as const;
export type Bearing = (typeof BEARINGS)[number];

export interface Respondent {
  readonly state: RubyState;
  bearingOf(question: Question): Bearing;
  respond(question: Question): Value;
}

interface Step {
  readonly question: Question;
  /** Stands for the answer, and for the state after it. */
  readonly outcome: string;
}

interface Recording {
  readonly steps: readonly Step[];
  readonly result: Value;
  readonly weight: number;
}

/** For one request, with different answers. The oldest gives way. */
const RECORDINGS_KEPT = 48;

const recordings = new LRUCache<string, readonly Recording[]>({
  maxSize: 48_000_000,
  sizeCalculation: (kept) => kept.reduce((sum, { weight }) => sum + weight, 0),
});

/** One request, whether it is replayed, run, or begun as a replay and then run. */
export class Exchange {
  private key: string | undefined;
  private readonly steps: Step[] = [];
  /** Answers from a replay that went astray. Ruby will ask for them again, and their effects must not be repeated. */
  private readonly given: { readonly question: string | undefined; readonly repeat: () => Value }[] = [];

  constructor(
    private readonly respondent: Respondent,
    message: Value,
  ) {
    const { id } = respondent.state;
    const request = id && fingerprint(message);
    this.key = request && `${id} ${request}`;
  }

  /** Undefined if Ruby has to run. */
  replay(): Value | undefined {
    let candidates = (this.key && recordings.get(this.key)) || [];
    for (let index = 0; this.key && candidates[0]; index++) {
      const { steps, result } = candidates[0];
      const question = steps[index]?.question;
      if (!question) return result;
      this.rehearse(question);
      const outcome = this.steps[index]?.outcome;
      candidates = candidates.filter((each) => each.steps[index]?.outcome === outcome);
    }
    return undefined;
  }

  /** Answers a question from the running interpreter. */
  answer(question: Question): Value {
    const [next] = this.given;
    if (!next || this.respondent.bearingOf(question) !== 'passing') return this.ask(question);
    if (next.question === fingerprint(question)) return this.given.shift()?.repeat() ?? null;
    this.forget();
    return this.ask(question);
  }

  /** The result depends on something that a replay cannot check. */
  forget(): void {
    this.key = undefined;
  }

  record(result: Value): void {
    if (!this.key || !this.respondent.state.id || fingerprint(result) === undefined) return;
    const weight = this.steps.reduce(
      (sum, { question }) => sum + weightOf(question) + 200,
      weightOf(result) + 200,
    );
    const earlier = recordings.get(this.key) ?? [];
    recordings.set(this.key, [{ steps: this.steps, result, weight }, ...earlier].slice(0, RECORDINGS_KEPT));
  }

  private rehearse(question: Question): void {
    let repeat: () => Value;
    try {
      const answer = this.ask(question);
      repeat = () => answer;
    } catch (error) {
      repeat = () => {
        throw error;
      };
    }
    if (this.respondent.bearingOf(question) === 'passing')
      this.given.push({ question: fingerprint(question), repeat });
  }

  private ask(question: Question): Value {
    const bearing = this.respondent.bearingOf(question);
    try {
      const answer = this.respondent.respond(question);
      if (bearing === 'unique') this.forget();
      else if (bearing !== 'implied') this.note(question, answer, bearing);
      return answer;
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  private note(question: Question, answer: Value, bearing: Bearing): void {
    const { state } = this.respondent;
    if (!state.id) return this.forget();
    if (!this.key && bearing === 'passing') return;
    const [asked, answered] = [fingerprint(question), fingerprint(answer)];
    if (asked === undefined) return bearing === 'lasting' ? state.loseTrack() : this.forget();
    if (bearing === 'lasting' && !state.learn(asked, answered)) return;
    if (answered === undefined) return this.forget();
    this.steps.push({ question, outcome: `${asked} ${answered} ${state.id}` });
  }
}
