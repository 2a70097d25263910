/**
 * Most nodes put the same requests to Ruby. A request that was made before, in the same state, is not run
 * again: the questions that Ruby asked are put to this compile, with all their effects, and if it gives the
 * same answers then Ruby would give the same result.
 */
import type { Value } from '../../../values/value';
import { isAlike, LikenessTable, numberFor, weightOf } from './likeness';
import type { Knowledge, RubyState } from './ruby-state';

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

/** A passing question, its answer, and the state's id after it. */
type Outcome = readonly [question: Question, answer: Value, id: string];

interface Step {
  readonly question: Question;
  /** Undefined for a lasting question, which adds to `knowledge` instead. */
  readonly outcome: Outcome | undefined;
  readonly knowledge: Knowledge;
}

interface Recording {
  readonly knowledge: Knowledge;
  readonly steps: readonly Step[];
  readonly result: Value;
}

const recordings = new LikenessTable<Recording>(96_000_000);

/** One request, whether it is replayed, run, or begun as a replay and then run. */
export class Exchange {
  private key: Value | undefined;
  private readonly knowledge: Knowledge;
  private readonly steps: Step[] = [];
  /** Those of the passing questions so far. */
  private readonly outcomes: Outcome[] = [];
  /** Answers from a replay that went astray. Ruby will ask for them again, and their effects must not be repeated. */
  private readonly given: { readonly question: Question; readonly repeat: () => Value }[] = [];

  constructor(
    private readonly respondent: Respondent,
    message: Value,
  ) {
    const { id, knowledge } = respondent.state;
    this.knowledge = knowledge;
    this.key = id === undefined ? undefined : [id, message];
  }

  /** Undefined if Ruby has to run. */
  replay(): Value | undefined {
    return this.key && recordings.find(this.key, (recording) => this.follows(recording))?.result;
  }

  /** Answers a question from the running interpreter. */
  answer(question: Question): Value {
    const [next] = this.given;
    if (!next || this.respondent.bearingOf(question) !== 'passing') return this.ask(question);
    if (isAlike(next.question, question)) return this.given.shift()?.repeat() ?? null;
    this.forget();
    return this.ask(question);
  }

  /** The result depends on something that a replay cannot check. */
  forget(): void {
    this.key = undefined;
  }

  record(result: Value): void {
    if (!this.key || !this.respondent.state.id) return;
    const { knowledge, steps } = this;
    // A recording keeps its compile's lessons alive, and bears a share of them.
    const weight = steps.reduce(
      (sum, { question, outcome }) => sum + weightOf(outcome ?? question) + 200,
      weightOf(result) + 200 + 4 * knowledge.count,
    );
    recordings.add(this.key, { knowledge, steps, result }, weight);
  }

  /** Puts a recording's questions for as long as the answers agree. No passing question is put twice. */
  private follows({ knowledge, steps }: Recording): boolean {
    if (!this.knows(knowledge)) return false;
    let passing = 0;
    for (const { question, outcome, knowledge: after } of steps) {
      if (!outcome || passing === this.outcomes.length) this.rehearse(question);
      if (outcome && !isAlike(outcome, this.outcomes[passing++] ?? null)) return false;
      if (!this.knows(after)) return false;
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
    if (this.respondent.bearingOf(question) === 'passing') this.given.push({ question, repeat });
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
    if (bearing === 'lasting') return this.noteLesson(question, answer);
    if (!this.key) return;
    const outcome = [question, answer, state.id] as const;
    this.outcomes.push(outcome);
    this.steps.push({ question, outcome, knowledge: state.knowledge });
  }

  private noteLesson(question: Question, answer: Value): void {
    const { state } = this.respondent;
    const number = numberFor([question, answer]);
    if (number === undefined) {
      state.loseTrack();
      return this.forget();
    }
    const [name, path] = question;
    const absentFile = name === 'kind' && answer === null && typeof path === 'string' ? path : undefined;
    if (state.learn({ number, absentFile }))
      this.steps.push({ question, outcome: undefined, knowledge: state.knowledge });
  }
}
