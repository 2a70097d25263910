/**
 * Lets `ruby/direct/` try a template or a call before CRuby does. A run that is declined is taken back, so that CRuby
 * starts afresh. Where it has had an effect by then, the whole compile is done again without this tier.
 */
import { LRUCache } from 'lru-cache';
import {
  attempt,
  Copies,
  decline,
  type DirectHost,
  holdsRubyObject,
  type LegacyFile,
  type ModernFile,
  readLegacyFile,
  readModernFile,
  Run,
} from '../../ruby/direct';
import { Fields } from '../../ruby/sandbox';
import { byContent } from '../../source';
import { isHash, serialOf, type PuppetRegexp, type Value } from '../../values';
import type { CallContext, RubyNote, VariableAccess } from '../context';
import type { Environment } from '../environment';
import { Abort } from '../evaluation/problems';
import type { Binding } from '../model';
import type { Bridge, RequestState } from './bridge';

/**
 * Built-ins that leave nothing but origins, or a warning that is reported once however often it is made.
 * A template counts its own effects.
 */
const HARMLESS: readonly string[] = 'versioncmp template fail debug info notice warning err'.split(' ');

/** Their answers use only the call's context and the settings, so a recording hears of all that they depend on. */
const ASKED_OF_THE_CALL = new Set(
  'variable peek call warn place version setting parse-type instance? container'.split(' '),
);

/** These evaluate nothing, and do not depend on the scope. For each, whether its first field is a type in the catalog. */
const ASKED_AGAIN = new Map([
  ['resource-type', false],
  ['find-resource', true],
  ['parameter', true],
]);

const isWord = (field: Value): field is string | null => typeof field === 'string' || field === null;

/** The sandbox's limit on such nesting decides beyond this. */
const MOST_NESTED = 8;

const legacyFileAt = byContent((text) => ({ found: readLegacyFile(text) }));
const modernFileAt = byContent((text) => ({ found: readModernFile(text) }));

const madePatterns = (): LRUCache<string, PuppetRegexp> => new LRUCache({ max: 500 });

/** Puppet 3 ran on an older Ruby, for which the sandbox makes many allowances. */
const suits = ({ dialect, settings }: Environment): boolean =>
  dialect.functions !== 'legacy' &&
  dialect.values === 'typed' &&
  !dialect.bareNamesInTemplates &&
  !HARMLESS.some((name) => Object.hasOwn(settings.stubs, `${name}()`));

interface Assignment {
  readonly variables: VariableAccess;
  readonly binding: Binding;
  /** What Ruby holds. */
  readonly object: Value;
}

/** A template that runs on copies, with all that it calls. Nothing of it reaches the manifest before it is done. */
interface Trial {
  readonly copies: Copies;
  readonly assignments: Assignment[];
}

export class DirectTier implements DirectHost {
  readonly patterns: DirectHost['patterns'];
  private isOn: boolean;
  private trial: Trial | undefined;
  private readonly legacyFunctions = new Map<string, LegacyFile | null | undefined>();

  constructor(
    private readonly bridge: Bridge,
    isWanted: boolean,
  ) {
    this.isOn = isWanted && suits(bridge.environment);
    this.patterns = bridge.environment.tree.caches.of(madePatterns);
  }

  private get isOpen(): boolean {
    return this.isOn && !this.bridge.traces.isPatched;
  }

  get isAtRest(): boolean {
    const { traces, isInSandbox } = this.bridge;
    return this.isOpen && !isInSandbox && traces.runs.length === 0;
  }

  hasSet(binding: Binding): boolean {
    const { traces, loans } = this.bridge;
    return (
      traces.assigned.has(binding.name) ||
      (traces.lostObjects.size > 0 && traces.lostObjects.has(loans.firstOf(binding)))
    );
  }

  repeat([question, ...fields]: RubyNote, context: CallContext): Value {
    const { bridge } = this;
    const name = String(fields[0]);
    if (question === 'returned-text') return bridge.traces.returnedTexts.add(name).has(name);
    if (question !== 'legacy-function')
      return bridge.serving({ context }, () => bridge.answer(question, new Fields(fields)));
    const found = this.findLegacy(name);
    return found ? serialOf(found) : found === null;
  }

  /** Later questions, such as a lookup, have no compile to repeat. Says whether this one must be. */
  end(): boolean {
    const wasOn = this.isOn;
    this.isOn = false;
    return wasOn && this.bridge.traces.isSpoiled;
  }

  modernFile(name: string, file: string): ModernFile | undefined {
    const found = this.isOpen ? modernFileAt(this.bridge.environment.tree, file).found : undefined;
    return found?.name.toLowerCase() === name ? found : undefined;
  }

  /** Ruby has one method for each name, so a second module's function of that name is left to it. */
  legacyFile(name: string, file: string): LegacyFile | undefined {
    const { files, environment, traces } = this.bridge;
    if (!this.isOpen || files.inLibraries(`puppet/parser/functions/${name}.rb`, 'file')[0] !== file) return;
    const { found } = legacyFileAt(environment.tree, file);
    if (found?.name !== name) return undefined;
    traces.legacyNames.add(name);
    return found;
  }

  /** Undefined if CRuby has to render it. */
  attemptTemplate(state: RequestState, render: (run: Run) => string): string | undefined {
    const run = new Run(this, this.trial?.copies);
    const output = this.attempt(state, run, render);
    const isOutermost = this.bridge.traces.runs.length === 0;
    return run.needsCopies && isOutermost ? this.attemptOnCopies(state, render) : output;
  }

  /** Undefined if CRuby has to run the function. */
  attemptCall(state: RequestState, call: (run: Run) => Value): Value | undefined {
    const result = this.attempt(state, new Run(this, this.trial?.copies), call);
    if (typeof result !== 'string') return result;
    this.bridge.traces.returnedTexts.add(result);
    state.context.recording?.noteRuby(['returned-text', result], state.context.span);
    return result;
  }

  ask(question: string, fields: readonly Value[]): Value {
    const { recording, span } = this.bridge.context;
    if (recording && ASKED_AGAIN.has(question) && fields.every(isWord))
      return recording.noteRuby(
        [question, ...fields],
        span,
        ASKED_AGAIN.get(question) ? String(fields[0]) : undefined,
      );
    if (!ASKED_OF_THE_CALL.has(question)) recording?.abandon();
    if (question === 'call') this.beforeCall(new Fields(fields));
    return this.bridge.answer(question, new Fields(fields));
  }

  wasAssigned(name: string): boolean {
    return this.bridge.traces.assigned.has(name);
  }

  assign(isTop: boolean, name: string, value: Value, object: Value): void {
    const { variables } = this.bridge.scope(new Fields([isTop]));
    if (!this.trial || !/^[a-z_]\w*$/.test(name)) decline('an unusual variable');
    variables.set(name, value);
    const binding = variables.find(name);
    if (binding) this.trial.assignments.push({ variables, binding, object });
    if (typeof value === 'string') this.bridge.traces.returnedTexts.add(value);
  }

  isFrozen = (value: Value): boolean => isHash(value) && this.bridge.loans.isFrozen(value);

  loadType(name: string): boolean {
    return this.bridge.context.code.hasNativeType(name);
  }

  legacyFunction(name: string): LegacyFile | null | undefined {
    const { context } = this.bridge;
    context.recording?.noteRuby(['legacy-function', name], context.span);
    return this.findLegacy(name);
  }

  private findLegacy(name: string): LegacyFile | null | undefined {
    if (!this.legacyFunctions.has(name)) {
      const [file] = this.bridge.files.inLibraries(`puppet/parser/functions/${name}.rb`, 'file');
      this.legacyFunctions.set(name, file === undefined ? null : this.legacyFile(name, file));
    }
    return this.legacyFunctions.get(name);
  }

  private attempt<Result>(state: RequestState, run: Run, code: (run: Run) => Result): Result | undefined {
    const { bridge } = this;
    const { traces } = bridge;
    if (!this.isOpen || bridge.isInSandbox || traces.runs.length >= MOST_NESTED) return undefined;
    const takeBack = state.context.origins.checkpoint();
    return bridge.serving(state, () => {
      traces.runs.push(run);
      const outcome = attempt(() => code(run));
      traces.runs.pop();
      traces.isSpoiled ||= outcome.kind === 'declined' && run.hasHadEffect;
      if (traces.isSpoiled) throw new Abort();
      bridge.environment.work.count(run.steps);
      if (outcome.kind === 'done') return outcome.result;
      // The changes that code has made before it fails would have to last.
      if (outcome.kind === 'failed' && !this.trial) throw outcome.error;
      takeBack();
      return undefined;
    });
  }

  private attemptOnCopies(state: RequestState, render: (run: Run) => string): string | undefined {
    const { loans, traces } = this.bridge;
    const { context, mark } = state;
    context.recording?.abandon();
    const { copies, assignments }: Trial = (this.trial = {
      copies: new Copies(this.isFrozen),
      assignments: [],
    });
    let done;
    try {
      done = this.attempt(state, new Run(this, copies), (run) => {
        const [output, changes] = [render(run), copies.changes()];
        if ([...changes.replacements.keys()].some((value) => this.bridge.kept.has(value)))
          decline('a value that CRuby has kept');
        return { output, changes };
      });
    } finally {
      this.trial = undefined;
      if (!done) for (const { variables, binding } of assignments) variables.unset(binding.name);
    }
    if (!done) return undefined;
    for (const { binding, object } of assignments)
      if (holdsRubyObject(object)) traces.lostObjects.add(binding);
    const read = mark === undefined ? [] : context.origins.since(mark);
    if (done.changes.replacements.size > 0)
      loans.replace(done.changes, context.variables, [...context.argumentInputs, ...read]);
    return done.output;
  }

  /** A function in Ruby counts its own effects, whichever tier runs it. */
  private beforeCall(fields: Fields): void {
    const [scope, name] = [this.bridge.scope(fields), fields.string()];
    const callee = scope.code.findFunction(name);
    const isHarmless = HARMLESS.includes(name) && !callee?.isPuppetCode;
    if (!isHarmless && !callee?.isRubyCode) this.bridge.traces.beforeEffect();
  }
}
