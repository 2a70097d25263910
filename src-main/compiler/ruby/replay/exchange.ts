/**
 * Most nodes put the same requests to Ruby. A request that was made before, in the same state, is not run
 * again: the questions that Ruby asked are put to this compile, with all their effects, and if it gives the
 * same answers then Ruby would give the same result.
 */
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Value } from '../../../values/value';
import { fingerprint, weightOf } from './fingerprint';
import type { Knowledge, Lesson, RubyState } from './ruby-state';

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
  /** Stands for a passing question, its answer and the state's id after it. A lasting one adds to `knowledge`. */
  readonly outcome: string | undefined;
  readonly knowledge: Knowledge;
}

interface Recording {
  readonly knowledge: Knowledge;
  readonly steps: readonly Step[];
  readonly result: Value;
  readonly weight: number;
}

/** For one request, with different answers. The oldest gives way. */
const RECORDINGS_KEPT = 48;

const recordings = new LRUCache<string, readonly Recording[]>({
  maxSize: 96_000_000,
  sizeCalculation: (kept) => kept.reduce((sum, { weight }) => sum + weight, 0),
});

const lessonOf = ([name, path]: Question, answer: Value, description: string): Lesson => ({
  digest: hash('sha1', description, 'base64'),
  absentFile: name === 'kind' && answer === null && typeof path === 'string' ? path : undefined,
});

/** One request, whether it is replayed, run, or begun as a replay and then run. */
export class Exchange {
  private key: string | undefined;
  private readonly knowledge: Knowledge;
  private readonly steps: Step[] = [];
  /** Those of the passing questions so far. */
  private readonly outcomes: string[] = [];
  /** Answers from a replay that went astray. Ruby will ask for them again, and their effects must not be repeated. */
  private readonly given: { readonly question: string | undefined; readonly repeat: () => Value }[] = [];

  constructor(
    private readonly respondent: Respondent,
    message: Value,
  ) {
    const { id, knowledge } = respondent.state;
    this.knowledge = knowledge;
    const request = id && fingerprint(message);
    this.key = request && `${id} ${request}`;
  }

  /** Undefined if Ruby has to run. */
  replay(): Value | undefined {
    const candidates = (this.key && recordings.get(this.key)) || [];
    return candidates.find((recording) => this.follows(recording))?.result;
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
    const { knowledge, steps } = this;
    // A recording keeps its compile's lessons alive, and bears a share of them.
    const weight = steps.reduce(
      (sum, { question }) => sum + weightOf(question) + 200,
      weightOf(result) + 200 + 4 * knowledge.count,
    );
    const earlier = recordings.get(this.key) ?? [];
    recordings.set(this.key, [{ knowledge, steps, result, weight }, ...earlier].slice(0, RECORDINGS_KEPT));
  }

  /** Puts a recording's questions for as long as the answers agree. No passing question is put twice. */
  private follows({ knowledge, steps }: Recording): boolean {
    if (!this.knows(knowledge)) return false;
    let passing = 0;
    for (const step of steps) {
      if (step.outcome === undefined || passing === this.outcomes.length) this.rehearse(step.question);
      if (step.outcome !== undefined && step.outcome !== this.outcomes[passing++]) return false;
      if (!this.knows(step.knowledge)) return false;
    }
    return passing === this.outcomes.length;
  }

  private knows(knowledge: Knowledge): boolean {
    const lookFor = (file: string): void => this.rehearse(['kind', file]);
    return this.respondent.state.covers(knowledge, lookFor) && this.key !== undefined;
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
    if (asked === undefined || answered === undefined) {
      if (bearing === 'lasting') state.loseTrack();
      return this.forget();
    }
    if (bearing === 'lasting' && !state.learn(lessonOf(question, answer, `${asked} ${answered}`))) return;
    const outcome = bearing === 'passing' ? `${asked} ${answered} ${state.id}` : undefined;
    if (outcome !== undefined) this.outcomes.push(outcome);
    this.steps.push({ question, outcome, knowledge: state.knowledge });
  }
}
