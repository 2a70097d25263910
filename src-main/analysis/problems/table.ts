/** From a problem's code to its explainer and its fixer. */
import type { Code, CodeWithFacts } from '../../../src-shared/codes';
import type { Problem } from '../../compiler/model';
import type { Evidence, Explained } from '../finding';
import type { Candidate } from '../fixes/candidate';
import {
  appendCandidates,
  explainReplacement,
  type ReplacedRelationship,
} from './collector-replaces-relationship';
import { type DependencyCycle, explainCycle } from './dependency-cycle/explain';
import { cycleCandidates } from './dependency-cycle/fix';
import { type AgentDuplicate, explainDuplicate } from './duplicate-declaration/explain';
import { duplicateCandidates } from './duplicate-declaration/fix';
import { explainPrediction } from './forecast/explain';
import type { Predicted } from './forecast/find';
import { predictionCandidates } from './forecast/fix';
import { explainEmptyCollector, explainMissedDefault, type IdleCollector } from './idle-collector';
import { explainOverride, overrideCandidates } from './invalid-override';
import {
  explainRejection,
  explainUnchecked,
  rejectionCandidates,
  type RejectedResource,
  type UncheckedResources,
} from './invalid-resource';
import {
  type DanglingReference,
  explainInvalidReference,
  explainMissingDependency,
} from './missing-dependency/explain';
import { missingDependencyCandidates } from './missing-dependency/fix';
import { explainOwner, type MissingOwner, ownerCandidates } from './owner';
import { explainPlain, repairCandidates } from './plain';
import { containCandidates, explainUncontained, type UncontainedClass } from './uncontained-class';
import { respellName, respellParameter, respellVariable } from './unknown-name';
import { explainUnrealized } from './unrealized-resource';

/** The compiler's problems, and those that only show in the finished catalog. */
export type AnyProblem =
  | Problem
  | AgentDuplicate
  | DanglingReference
  | DependencyCycle
  | IdleCollector
  | MissingOwner
  | Predicted
  | RejectedResource
  | ReplacedRelationship
  | UncheckedResources
  | UncontainedClass;

interface Handler<Some> {
  explain(problem: Some, evidence: Evidence): Explained;
  /** Edits worth trying. `fixes/check.ts` compiles each before it is offered. */
  fix?(problem: Some, evidence: Evidence): Candidate[];
}

/** These may be plain, but also come from the agent's checks of resources. */
type SometimesWithFacts = (RejectedResource | UncheckedResources)['code'];

const PLAIN: Handler<Problem> = { explain: explainPlain, fix: repairCandidates };

const PREDICTED: Handler<Predicted> = { explain: explainPrediction, fix: predictionCandidates };

const RUBY_STOPPED: Handler<Problem | RejectedResource> = {
  explain: (problem, evidence) =>
    'node' in problem ? explainRejection(problem) : explainPlain(problem, evidence),
};

export const HANDLERS: {
  readonly [Some in CodeWithFacts | SometimesWithFacts]: Handler<AnyProblem & { code: Some }>;
} = {
  'bare-name-in-template': PLAIN,
  'collector-misses-default': { explain: explainMissedDefault },
  'collector-replaces-relationship': { explain: explainReplacement, fix: appendCandidates },
  'dependency-cycle': {
    explain: explainCycle,
    fix: ({ cycle }, evidence) => cycleCandidates(cycle, evidence),
  },
  'duplicate-declaration': { explain: explainDuplicate, fix: duplicateCandidates },
  'empty-collector': { explain: explainEmptyCollector },
  'fails-when-applied': PREDICTED,
  'fragment-without-target': PREDICTED,
  'hiera-not-found': PLAIN,
  'invalid-override': { explain: explainOverride, fix: overrideCandidates },
  'invalid-reference': { explain: explainInvalidReference },
  'invalid-resource': { explain: explainRejection, fix: rejectionCandidates },
  'missing-dependency': { explain: explainMissingDependency, fix: missingDependencyCandidates },
  'missing-parameter': PLAIN,
  'missing-source': PREDICTED,
  'needs-second-run': PREDICTED,
  'never-settles': PREDICTED,
  'owner-created-later': { explain: explainOwner, fix: ownerCandidates },
  'ruby-limit': RUBY_STOPPED,
  'ruby-syntax': RUBY_STOPPED,
  'uncontained-class': { explain: explainUncontained, fix: containCandidates },
  'unknown-class': { explain: explainPlain, fix: respellName },
  'unknown-function': { explain: explainPlain, fix: respellName },
  'unknown-offline': PLAIN,
  'unknown-parameter': { explain: explainPlain, fix: respellParameter },
  'unknown-type': { explain: explainPlain, fix: respellName },
  'unknown-variable': { explain: explainPlain, fix: respellVariable },
  'unmanaged-owner': { explain: explainOwner, fix: ownerCandidates },
  'unrealized-resource': { explain: explainUnrealized },
  'wrong-content': PREDICTED,
  unsupported: {
    explain: (problem, evidence) =>
      'rejections' in problem ? explainUnchecked(problem) : explainPlain(problem, evidence),
    fix: (problem, evidence) => ('rejections' in problem ? [] : repairCandidates(problem, evidence)),
  },
};

/** The handler takes problems of this code only. */
export function handlerOf({ code }: AnyProblem): Handler<AnyProblem> {
  const byCode: Partial<Record<Code, Handler<AnyProblem>>> = HANDLERS;
  return byCode[code] ?? PLAIN;
}
