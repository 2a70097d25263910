/**
 * Lets `ruby/direct/` try a template or a call before CRuby does. A run that is declined is taken back, so that CRuby
 * starts afresh. Where it has had an effect by then, the whole compile is done again without this tier.
 */
import {
  attempt,
  type DirectHost,
  type LegacyFile,
  type ModernFile,
  readLegacyFile,
  readModernFile,
  type Run,
} from '../../ruby/direct';
import { Fields } from '../../ruby/sandbox';
import { byContent } from '../../source';
import type { Value } from '../../values';
import type { Environment } from '../environment';
import { Abort } from '../evaluation/problems';
import type { Bridge, RequestState } from './bridge';

/** Built-ins that leave nothing but origins, or a warning that is reported once however often it is made. */
const HARMLESS: readonly string[] = 'versioncmp fail debug info notice warning err'.split(' ');

/** The sandbox's limit on such nesting decides beyond this. */
const MOST_NESTED = 8;

const legacyFileAt = byContent((text) => ({ found: readLegacyFile(text) }));
const modernFileAt = byContent((text) => ({ found: readModernFile(text) }));

/** Puppet 3 ran on an older Ruby, for which the sandbox makes many allowances. */
const suits = ({ dialect, settings }: Environment): boolean =>
  dialect.functions !== 'legacy' &&
  dialect.values === 'typed' &&
  !dialect.bareNamesInTemplates &&
  !HARMLESS.some((name) => Object.hasOwn(settings.stubs, `${name}()`));

export class DirectTier implements DirectHost {
  private isOn: boolean;

  constructor(
    private readonly bridge: Bridge,
    isWanted: boolean,
  ) {
    this.isOn = isWanted && suits(bridge.environment);
  }

  private get isOpen(): boolean {
    return this.isOn && !this.bridge.traces.isPatched;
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

  /** Undefined if CRuby has to run the code. */
  attempt(state: RequestState, code: (run: Run) => Value): Value | undefined {
    const { bridge } = this;
    const { traces } = bridge;
    if (!this.isOpen || bridge.isInSandbox || traces.runsUnderWay >= MOST_NESTED) return undefined;
    const { effects } = traces;
    const takeBack = state.context.origins.checkpoint();
    return bridge.serving(state, () => {
      traces.runsUnderWay++;
      const outcome = attempt(this, code);
      traces.runsUnderWay--;
      traces.isSpoiled ||= outcome.kind === 'declined' && traces.effects !== effects;
      if (traces.isSpoiled) throw new Abort();
      bridge.environment.work.count(outcome.steps);
      if (outcome.kind === 'failed') throw outcome.error;
      if (outcome.kind === 'done') return outcome.value;
      takeBack();
      return undefined;
    });
  }

  attemptCall(state: RequestState, code: (run: Run) => Value): Value | undefined {
    const result = this.attempt(state, code);
    if (typeof result === 'string') this.bridge.traces.returnedTexts.add(result);
    return result;
  }

  ask(question: string, fields: readonly Value[]): Value {
    if (question === 'call') this.noteCall(fields);
    return this.bridge.answer(question, new Fields(fields));
  }

  isHarmless(name: string): boolean {
    return HARMLESS.includes(name);
  }

  wasAssigned(name: string): boolean {
    return this.bridge.traces.assigned.has(name);
  }

  isFrozen: DirectHost['isFrozen'] = (hash) => this.bridge.loans.isFrozen(hash);

  legacyFunction(name: string, path: string): LegacyFile | undefined {
    return this.legacyFile(name, this.bridge.files.treePath(path));
  }

  /** A function in Ruby counts its own effects, whichever tier runs it. */
  private noteCall(fields: readonly Value[]): void {
    const reader = new Fields(fields);
    const [scope, name] = [this.bridge.scope(reader), reader.string()];
    if (!this.isHarmless(name) && !scope.code.findFunction(name)?.isRubyCode) this.bridge.traces.effects++;
  }
}
