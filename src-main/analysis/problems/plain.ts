/** The compiler's problems, each with what the analysis can add. */
import { splitRef } from '../../../src-shared/catalog';
import type { Diagnostic, Lack, Related } from '../../../src-shared/diagnostic';
import { someOf } from '../../../src-shared/fleet-wording';
import type { Problem } from '../../compiler/model';
import type { Evidence, Finding } from '../finding';
import { lacksBehind } from '../lacks';
import { describeAbsence, findAbsence } from '../explain/absence';
import { reachedThrough } from '../explain/chain';
import { explainDuplicate } from './duplicate-declaration/explain';
import { explainMissingOperand } from './missing-dependency/explain';
import { explainClash, explainIllegalOverride } from './invalid-override';

function absentFact({ kind, name, place, choices }: Lack): Related[] {
  if (kind !== 'fact' && kind !== 'extension') return [];
  const absence = `this node has no ${kind === 'fact' ? 'fact' : 'certificate extension'} ${name}`;
  return [
    { ...place, message: choices ? `Hiera has the key for ${someOf(choices)}, but ${absence}` : absence },
  ];
}

function elaborate(problem: Problem, evidence: Evidence): Partial<Diagnostic> {
  const { detail } = problem;
  if (detail?.kind === 'illegal-override') return explainIllegalOverride(detail);
  if (detail?.kind === 'clashing-override') return explainClash(detail, evidence);
  // In a third party's file, the way there shows which of the user's own lines is behind a warning.
  const needsChain = problem.severity === 'error' || !evidence.ownership.isOwn(problem.place.file);
  const lacks = lacksBehind(problem, evidence.compilation);
  const chain = needsChain ? [...lacks.flatMap(absentFact), ...reachedThrough(problem.container)] : [];
  const absent =
    detail?.kind === 'unrealized'
      ? detail.reference
      : detail?.kind === 'override-without-target' && detail.override.target;
  if (!absent) return { related: [...problem.related, ...chain], ...(lacks.length > 0 && { lacks }) };
  const { notes, related } = describeAbsence(absent, findAbsence(splitRef(absent), evidence));
  return { notes, related: [...problem.related, ...related, ...chain] };
}

/** A third party's module that reads an unset variable of its own: no fact or line of the user's can set it. */
function isNotActionable({ severity, detail, place }: Problem, { ownership }: Evidence): boolean {
  return (
    severity !== 'error' &&
    detail?.kind === 'unknown-variable' &&
    /\w::/.test(detail.name) &&
    !ownership.isOwn(place.file)
  );
}

export const explainProblems = (evidence: Evidence): Finding[] =>
  evidence.compilation.problems
    .filter((problem) => !isNotActionable(problem, evidence))
    .map((problem) => explainProblem(problem, evidence));

function explainProblem(problem: Problem, evidence: Evidence): Finding {
  const { severity, code, message, place, detail, repairs, puppetFailsToo } = problem;
  if (detail?.kind === 'duplicate') return explainDuplicate(detail, evidence, problem);
  if (detail?.kind === 'arrow-without-target') return explainMissingOperand(detail, problem, evidence);
  const diagnostic = {
    severity,
    code,
    message,
    ...(puppetFailsToo && { puppetFailsToo }),
    ...place,
    related: [],
    ...elaborate(problem, evidence),
  };
  const key = `${code} ${place.file} ${diagnostic.message.replace(/:\d+/g, '')}`;
  return { diagnostic, key, foundBy: 'compiler', subject: repairs ? { kind: 'repairs', repairs } : detail };
}
