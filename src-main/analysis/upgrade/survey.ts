/**
 * Walks from a node's dialect to a newer one, changing one rule at a time and compiling after each.
 * Whatever a step breaks or changes therefore has that rule as its cause.
 */
import type { Code } from '../../../src-shared/codes';
import type { PuppetVersion } from '../../../src-shared/catalog';
import { type Diagnostic, isOwnLimit, isOwnStop, type Place } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import type { UpgradeFinding } from '../../../src-shared/upgrade';
import { compile, headlineOf, placeOnly, isLegacyFact } from '../../compiler';
import type { Compilation, Problem } from '../../compiler/model';
import {
  type CompileSettings,
  type Dialect,
  DIALECTS,
  type NodeInput,
  type WhatIf,
} from '../../compiler/settings';
import { childOf, parentOf, type SourceTree } from '../../source';
import { analyse, type Analysis, errorsOf } from '../analyse';
import { isUnsetRead } from '../unknown-names';
import {
  type Cause,
  LEGACY_FACTS,
  RUN_ORDER,
  STEPS,
  STRICT_MODE,
  TYPES_AND_AGENT,
  withRulesOf,
} from './causes';
import { type Difference, differences, Outcome } from './differences';
import { syntaxErrors, unknownTypeNames } from './source-scan';

export interface UpgradeSurvey {
  readonly today: Outcome;
  readonly analysisToday: Analysis;
  readonly findings: readonly UpgradeFinding[];
  /** Where Catwalk cannot follow the code under the newer rules, which says nothing of Puppet. */
  readonly stops: readonly Diagnostic[];
  /** Every compile that the findings may quote. */
  readonly compilations: readonly Compilation[];
}

interface Variant {
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  readonly whatIf: WhatIf & { readonly dialect: Dialect };
}

type Fault = Place & Pick<Diagnostic, 'message' | 'fixes'> & { stop?: Diagnostic['code'] };

/** Warnings that strict mode turns into errors. */
const STRICT_CODES = new Set<Code>([
  'unknown-variable',
  'numeric-coercion',
  'late-override',
  'duplicate-key',
]);

const stopIn = (problem: Problem | Diagnostic): Pick<Fault, 'stop'> =>
  isOwnStop(problem) ? { stop: problem.code } : {};
const faultOf = (problem: Problem): Fault => ({
  ...problem.place,
  message: problem.message,
  ...stopIn(problem),
});
const errorsWithAgent = (compilation: Compilation): Fault[] =>
  errorsOf(analyse(compilation)).map((error) => ({ ...error, ...stopIn(error) }));
const faultsIn = ({ problems }: Compilation, keep: (problem: Problem) => boolean): Fault[] =>
  problems.filter(keep).map(faultOf);
const errorsIn = (compilation: Compilation): Fault[] =>
  faultsIn(compilation, ({ severity }) => severity === 'error');
const keyOf = ({ file, line, column, message }: Fault): string =>
  line ? `${file}:${line}:${column}` : message;

class Ladder {
  readonly today: Outcome;
  readonly analysisToday: Analysis;
  readonly compilations: Compilation[] = [];
  readonly stops: Diagnostic[] = [];
  private variant: Variant;
  private outcome: Outcome;
  private readonly setAside: Cause[] = [];
  private readonly known: Set<string>;
  private readonly failures: UpgradeFinding[] = [];
  private readonly changes: { cause: Cause; difference: Difference; outcome?: Outcome }[] = [];

  constructor(
    private readonly tree: SourceTree,
    node: NodeInput,
    settings: CompileSettings,
    private readonly target: Dialect,
  ) {
    const compilation = this.compile(node, settings);
    this.variant = { node, settings, whatIf: { dialect: compilation.dialect } };
    this.today = this.outcome = new Outcome(compilation);
    this.analysisToday = analyse(compilation);
    const errorsToday = errorsOf(this.analysisToday);
    this.known = new Set([...errorsToday, ...errorsIn(compilation)].map(keyOf));
  }

  climb(): UpgradeFinding[] {
    const { target } = this;
    for (const cause of STEPS) {
      const dialect = withRulesOf(this.variant.whatIf.dialect, target, cause);
      if (!dialect) continue;
      const failsAsWritten = this.fail(cause, this.faultsInText(cause));
      if (failsAsWritten && cause.id !== 'capitalised-words') this.setAside.push(cause);
      else this.step(cause, { ...this.variant, whatIf: { dialect } });
    }
    this.takeRemainingRules();
    if (this.today.compilation.dialect.legacyFacts && !target.legacyFacts) this.dropLegacyFacts();
    if (target.strict) this.reportStrictFaults();
    this.checkWithRealTarget();
    return [...this.failures, ...this.lastingChanges(), ...this.changeOfRunOrder()];
  }

  /** A compile cut short by a limit would pass for a failure, and every later step would run as long. */
  private compile(node: NodeInput, settings: CompileSettings, whatIf?: WhatIf): Compilation {
    const compilation = compile(this.tree, node, settings, whatIf);
    const stop = compilation.problems.find(isOwnLimit);
    if (stop) {
      const { file, line = 1 } = stop.place;
      throw new FailureError(stop.code, file ? `${file}:${line}: ${stop.message}` : stop.message);
    }
    this.compilations.push(compilation);
    return compilation;
  }

  private faultsInText({ id }: Cause): Fault[] {
    const { compilation } = this.today;
    if (id === 'syntax') return syntaxErrors(compilation, this.target);
    if (id === 'capitalised-words') return unknownTypeNames(compilation);
    return id === 'bare-names' ? faultsIn(compilation, ({ code }) => code === 'bare-name-in-template') : [];
  }

  /** Reports the faults that are new. Says whether there were any. */
  private fail(cause: Cause, faults: readonly Fault[]): boolean {
    const fresh = faults.filter((fault) => !this.known.has(keyOf(fault)));
    for (const fault of fresh) {
      this.known.add(keyOf(fault));
      const { message, stop, fixes: [fix] = [] } = fault;
      if (stop) {
        this.stops.push({ ...placeOnly(fault), severity: 'error', code: stop, message, related: [] });
        continue;
      }
      this.failures.push({
        ...this.findingAt(cause, placeOnly(fault)),
        impact: 'fails',
        message,
        ...(fix && { fix }),
      });
    }
    return fresh.length > 0;
  }

  private findingAt({ id }: Cause, place: Place): UpgradeFinding {
    return { ...place, cause: id, impact: 'changes', effects: [], nodes: [this.variant.node.name] };
  }

  private step(cause: Cause, variant: Variant): void {
    const outcome = new Outcome(this.compile(variant.node, variant.settings, variant.whatIf));
    const errors = errorsIn(outcome.compilation);
    this.fail(cause, errors);
    const earlier = new Set(errorsIn(this.outcome.compilation).map(keyOf));
    const broke = errors.some((error) => !earlier.has(keyOf(error)));
    const isSetAside = broke && cause.setAsideOnError;
    for (const difference of differences(this.outcome, outcome, broke)) {
      this.changes.push({ cause, difference, ...(isSetAside && { outcome }) });
    }
    if (isSetAside) this.setAside.push(cause);
    else [this.variant, this.outcome] = [variant, outcome];
  }

  /** Strict mode stays off: as warnings, all of its faults show at once. */
  private takeRemainingRules(): void {
    const current = this.variant.whatIf.dialect;
    const lenient = { ...this.target, strict: false, strictVariables: false };
    const dialect = this.setAside.reduce<Dialect>(
      (rules, cause) => withRulesOf(rules, current, cause) ?? rules,
      lenient,
    );
    const settings = { ...this.variant.settings, puppet: this.target.puppet };
    this.step(TYPES_AND_AGENT, { ...this.variant, settings, whatIf: { dialect } });
    this.fail(TYPES_AND_AGENT, errorsWithAgent(this.outcome.compilation));
  }

  /** Manifests keep their values, so that what changes is what would change unnoticed: templates, Hiera, `$facts`. */
  private dropLegacyFacts(): void {
    const { node, whatIf } = this.variant;
    const facts = Object.entries(node.facts);
    const standIns = Object.fromEntries(facts.filter(([name]) => isLegacyFact(name)));
    const kept = Object.fromEntries(facts.filter(([name]) => !isLegacyFact(name)));
    this.step(LEGACY_FACTS, {
      ...this.variant,
      node: { ...node, facts: kept },
      whatIf: { ...whatIf, standIns },
    });
    const reads = this.outcome.compilation.problems
      .filter(isUnsetRead)
      .filter(({ name }) => Object.hasOwn(standIns, name.replace(/^::/, '')));
    // The name is spelt rightly, so a similar one is no help.
    this.fail(
      LEGACY_FACTS,
      reads.map((read) => ({ ...read.place, message: headlineOf({ ...read, suggestion: undefined }) })),
    );
  }

  private reportStrictFaults(): void {
    this.fail(
      STRICT_MODE,
      faultsIn(this.outcome.compilation, ({ code }) => STRICT_CODES.has(code)),
    );
  }

  /** "Nothing would fail" is only said once the newer Puppet, with all its rules together, has agreed. */
  private checkWithRealTarget(): void {
    if (this.failures.length > 0) return;
    const { node, settings } = this.variant;
    const real = this.compile(node, settings, { dialect: this.target });
    this.fail(TYPES_AND_AGENT, errorsWithAgent(real));
  }

  /** One rule may undo what another did. */
  private lastingChanges(): UpgradeFinding[] {
    return this.changes
      .filter(({ difference, outcome = this.outcome }) => !outcome.agreesWith(this.today, difference.effect))
      .map(({ cause, difference: { place, impact, effect } }) => ({
        ...this.findingAt(cause, place),
        impact,
        effects: [effect],
      }));
  }

  private changeOfRunOrder(): UpgradeFinding[] {
    const { dialect, resources } = this.today.compilation;
    const managed = resources.filter(
      ({ nativeType, type, virtual }) => nativeType && type !== 'Stage' && !virtual,
    );
    return dialect.unrelatedOrder !== this.target.unrelatedOrder && managed.length > 1
      ? [this.findingAt(RUN_ORDER, {})]
      : [];
  }
}

/** Puppet 3's default is `manifests/site.pp`, and later ones' the folder. One that environment.conf names stays. */
export function mainManifestOf(
  tree: SourceTree,
  { manifest, environmentRoot, puppet }: CompileSettings,
): string {
  const isNamed = /^\s*manifest\s*=/m.test(tree.readText(childOf(environmentRoot, 'environment.conf')) ?? '');
  const isDefault =
    DIALECTS[puppet].mainManifest === 'site.pp' && /(^|\/)manifests\/site\.pp$/.test(manifest);
  return isDefault && !isNamed ? parentOf(manifest) : manifest;
}

export function survey(
  tree: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  to: PuppetVersion,
): UpgradeSurvey {
  const manifest = mainManifestOf(tree, settings);
  const ladder = new Ladder(
    tree,
    node,
    { ...settings, manifest, notesBareNames: true, identify: false },
    DIALECTS[to],
  );
  const { today, analysisToday, stops, compilations } = ladder;
  return { findings: ladder.climb(), today, analysisToday, stops, compilations };
}
