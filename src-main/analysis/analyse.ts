/** From a compile to all that the agent would make of it, and all that is wrong with either. */
import { type Diagnostic, isError } from '../../src-shared/diagnostic';
import type { Compilation } from '../compiler/model';
import { uniqueBy } from '../../src-shared/collections';
import { explainCycles } from './problems/dependency-cycle/explain';
import { explainDuplicate } from './problems/duplicate-declaration/explain';
import { explainMissingDependencies } from './problems/missing-dependency/explain';
import { explainProblems } from './problems/plain';
import { explainRejections } from './problems/invalid-resource';
import type { Evidence, Finding } from './finding';
import { identify } from './identify';
import { buildGraph } from '../agent';
import { Ownership } from './ownership';
import { warnOfAccounts } from './problems/owner';
import { hintAtCollectors, warnOfReplacedRelationships } from './problems/collectors';
import { warnOfUncontainedClasses } from './problems/uncontained-class';
import { silencer } from './silence';

/** `compilation` is the one that was given, unless the `identify` setting changed it. */
export interface Analysis extends Evidence {
  /** Errors in the order in which Puppet would meet them, then warnings, then hints. */
  readonly findings: readonly Finding[];
  readonly diagnostics: readonly Diagnostic[];
  /** Puppet would produce a catalog, though the agent may yet refuse it. */
  readonly compiles: boolean;
}

const SEVERITIES = ['error', 'warning', 'hint'];

const evidenceOf = (compilation: Compilation): Evidence => ({
  compilation,
  graph: buildGraph(compilation),
  ownership: new Ownership(compilation.environment),
});

export function analyse(compilation: Compilation): Analysis {
  const actual = evidenceOf(compilation);
  const whatIf = compilation.settings.identify ? identify(actual) : compilation;
  const evidence = whatIf === compilation ? actual : evidenceOf(whatIf);

  const isSilenced = silencer(compilation);
  const rank = ({ diagnostic, foundBy }: Finding): number =>
    SEVERITIES.indexOf(diagnostic.severity) * 2 + (foundBy === 'agent' ? 1 : 0);
  const findings = uniqueBy(
    findingsOf(evidence),
    ({ key, diagnostic }) => `${key} ${diagnostic.line}:${diagnostic.column}`,
  )
    .filter(({ diagnostic }) => !isSilenced(diagnostic))
    .sort((a, b) => rank(a) - rank(b));
  return {
    ...evidence,
    findings,
    diagnostics: findings.map(({ diagnostic }) => diagnostic),
    compiles: !findings.some(({ diagnostic, foundBy }) => isError(diagnostic) && foundBy === 'compiler'),
  };
}

function findingsOf(evidence: Evidence): Finding[] {
  const { compilation, graph } = evidence;

  // Where code was skipped, what is absent or unset may be so for that reason alone.
  const whole = !compilation.skippedCode;
  const failed = compilation.problems.some(({ severity }) => severity === 'error');
  const clashes = graph.clashes.map(({ first, second, key }) =>
    explainDuplicate({ kind: 'duplicate', first: first.resource, second: second.resource, key }, evidence),
  );
  return [
    ...explainProblems(evidence),
    ...(whole ? explainMissingDependencies(evidence) : []),
    ...(whole || !failed ? [...explainRejections(evidence), ...clashes] : []),
    ...explainCycles(evidence),
    ...(whole ? WARNINGS.flatMap((warn) => warn(evidence)) : []),
  ];
}

const WARNINGS = [warnOfAccounts, warnOfReplacedRelationships, warnOfUncontainedClasses, hintAtCollectors];
