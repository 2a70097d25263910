import { isRelationshipParameter } from '../../compiler/builtins';
import type { Evidence, Finding } from '../finding';
import type { Candidate } from '../fixes/candidate';
import { cycleCandidates } from './dependency-cycle/fix';
import { duplicateCandidates } from './duplicate-declaration/fix';
import { respellName, respellParameter, respellVariable } from './unknown-name';
import { missingDependencyCandidates } from './missing-dependency/fix';
import {
  accountCandidates,
  appendCandidates,
  containCandidates,
  overrideCandidates,
  rejectionCandidates,
  repairCandidates,
} from '../fixes/small-fixes';

function proposals({ subject, diagnostic }: Finding, evidence: Evidence): Candidate[] {
  switch (subject?.kind) {
    case 'cycle':
      return cycleCandidates(subject.cycle, evidence);
    case 'missing-dependency':
      return missingDependencyCandidates(subject, evidence);
    case 'duplicate':
      return duplicateCandidates(subject, evidence);
    case 'illegal-override':
      return overrideCandidates(subject.override, undefined);
    case 'clashing-override':
      return overrideCandidates(
        subject.override,
        isRelationshipParameter(subject.attempt.name) ? subject.attempt : undefined,
      );
    case 'rejection':
      return rejectionCandidates(subject.node, subject.error, evidence);
    case 'replaced-relationship':
      return appendCandidates(subject.assignment);
    case 'uncontained':
      return containCandidates(subject.inclusions, evidence);
    case 'account':
      return accountCandidates(subject, evidence);
    case 'unknown-variable':
      return respellVariable(subject);
    case 'unknown-parameter':
      return respellParameter(subject);
    case 'unknown-name':
      return respellName(subject, diagnostic, evidence);
    case 'repairs':
      return repairCandidates(subject.repairs, evidence);
    default:
      return [];
  }
}

/** The edits worth trying, all in the user's own files. This compiles nothing. */
export function candidatesFor(finding: Finding, evidence: Evidence): Candidate[] {
  return proposals(finding, evidence).filter(
    ({ changes }) =>
      changes.length > 0 &&
      changes.every(({ source }) => source.path.endsWith('.pp') && evidence.ownership.isOwn(source.path)),
  );
}
