/**
 * The stages that follow a compile: the agent's graph, its checks, explanations and advice.
 * Each runs when it is first read, and once. Fixes are a further stage, in `report.ts` and `fixes/`.
 */
import { uniqueBy } from '../../src-shared/collections';
import type { Diagnostic } from '../../src-shared/diagnostic';
import { buildGraph, type OrderGraph } from '../agent';
import type { Compilation } from '../compiler/model';
import type { Evidence } from './finding';
import { identify } from './identify';
import { Ownership } from './ownership';
import { adviceOn, agentProblemsIn, compilerProblemsIn, explain, type Finding } from './problems';
import { findPredictions, type Predicted } from './problems/forecast/find';
import { hasReferenceThatCompilerMisses } from './problems/missing-dependency/explain';
import type { AnyProblem } from './problems/table';
import { silencer } from './silence';

const isError = ({ severity }: AnyProblem): boolean => severity === 'error';

export class Analysis implements Evidence {
  readonly ownership: Ownership;
  private readonly done: {
    graph?: OrderGraph;
    compiles?: boolean;
    problems?: readonly AnyProblem[];
    errors?: readonly Finding[];
    predictions?: readonly Predicted[];
    findings?: readonly Finding[];
    diagnostics?: readonly Diagnostic[];
  } = {};

  constructor(readonly compilation: Compilation) {
    this.ownership = new Ownership(compilation.environment);
  }

  get graph(): OrderGraph {
    return (this.done.graph ??= buildGraph(this.compilation));
  }

  /** Puppet would produce a catalog, though the agent may yet refuse it. */
  get compiles(): boolean {
    return (this.done.compiles ??=
      !this.compilation.problems.some(isError) && !hasReferenceThatCompilerMisses(this));
  }

  /** The facts of all that the compiler and then the agent would complain of, not yet explained. */
  get problems(): readonly AnyProblem[] {
    if (this.done.problems) return this.done.problems;
    // The agent's checks run a module's Ruby, which may add to the compile's warnings.
    const ofAgent = agentProblemsIn(this);
    return (this.done.problems = [...compilerProblemsIn(this), ...ofAgent]);
  }

  /** What keeps the agent from starting on the catalog, in the order in which Puppet would meet it. */
  get errors(): readonly Finding[] {
    return (this.done.errors ??= this.explained(this.problems.filter(isError)));
  }

  /** What would go wrong once the agent has started. */
  get predictions(): readonly Predicted[] {
    return (this.done.predictions ??= findPredictions(this));
  }

  /** Errors, then warnings, then hints. Puppet's own verdicts cannot be silenced, though a prediction can. */
  get findings(): readonly Finding[] {
    if (this.done.findings) return this.done.findings;
    const others = [
      ...this.problems.filter((each) => !isError(each)),
      ...this.predictions,
      ...adviceOn(this),
    ];
    const isSilenced = silencer(this.compilation);
    const heard = (severity: AnyProblem['severity']): Finding[] =>
      this.explained(others.filter((each) => each.severity === severity)).filter(
        ({ diagnostic }) => !isSilenced(diagnostic),
      );
    return (this.done.findings = [...this.errors, ...heard('error'), ...heard('warning'), ...heard('hint')]);
  }

  get diagnostics(): readonly Diagnostic[] {
    return (this.done.diagnostics ??= this.findings.map(({ diagnostic }) => diagnostic));
  }

  private explained(problems: readonly AnyProblem[]): Finding[] {
    return uniqueBy(
      problems.map((problem) => explain(problem, this)),
      ({ key, diagnostic }) => `${key} ${diagnostic.line}:${diagnostic.column}`,
    );
  }
}

/** The analysis is of the compilation that is given, unless the `identify` setting changes that. */
export function analyse(compilation: Compilation): Analysis {
  const actual = new Analysis(compilation);
  const whatIf = compilation.settings.identify ? identify(actual) : compilation;
  return whatIf === compilation ? actual : new Analysis(whatIf);
}

/** The predicted errors that have not been silenced. */
export const failuresOf = ({ findings }: Analysis): (Finding & { problem: Predicted })[] =>
  findings.filter(
    (finding): finding is Finding & { problem: Predicted } =>
      'prediction' in finding.problem && isError(finding.problem),
  );

export const errorsOf = ({ errors }: Analysis): Diagnostic[] => errors.map(({ diagnostic }) => diagnostic);
