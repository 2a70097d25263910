/** A problem of the compiler's that is told as its message, the way there, and what the node may lack. */
import { splitRef } from '../../../src-shared/catalog';
import type { Diagnostic, Lack, Ref, Related } from '../../../src-shared/diagnostic';
import { someOf } from '../../../src-shared/fleet-wording';
import { UNKNOWN_TOPICS } from '../../../src-shared/unknowns';
import type { Problem } from '../../compiler/model';
import { SourceFile } from '../../language';
import { describeAbsence, findAbsence } from '../explain/absence';
import { reachedThrough } from '../explain/chain';
import { type Evidence, type Explained, keyedBy } from '../finding';
import type { Candidate } from '../fixes/candidate';
import { lacksBehind } from '../lacks';

function absentFact({ kind, name, place, choices }: Lack): Related[] {
  if (kind !== 'fact' && kind !== 'extension') return [];
  const absence = `this node has no ${kind === 'fact' ? 'fact' : 'certificate extension'} ${name}`;
  return [
    { ...place, message: choices ? `Hiera has the key for ${someOf(choices)}, but ${absence}` : absence },
  ];
}

function wayTo(problem: Problem, lacks: readonly Lack[], { ownership }: Evidence): Related[] {
  // In a third party's file, the way there shows which of the user's own lines is behind a warning.
  const isWanted = problem.severity === 'error' || !ownership.isOwn(problem.place.file);
  return isWanted ? [...lacks.flatMap(absentFact), ...reachedThrough(problem.container)] : [];
}

/** The problem as the compiler states it, with `more` laid over that. */
export function elaborated(problem: Problem, more: Partial<Diagnostic>): Explained {
  const { severity, code, message, place, puppetFailsToo } = problem;
  const diagnostic = {
    severity,
    code,
    message,
    ...(puppetFailsToo && { puppetFailsToo }),
    ...place,
    related: [],
    ...more,
  };
  return keyedBy(`${place.file} ${diagnostic.message.replace(/:\d+/g, '')}`, diagnostic);
}

export function explainPlain(problem: Problem, evidence: Evidence): Explained {
  const lacks = lacksBehind(problem, evidence.compilation);
  const related = [...problem.related, ...wayTo(problem, lacks, evidence)];
  return elaborated(problem, { related, ...(lacks.length > 0 && { lacks }), ...kinOf(problem, evidence) });
}

/** What lets a report tell many warnings as one. */
function kinOf(problem: Problem, { compilation, ownership }: Evidence): Partial<Diagnostic> {
  if (problem.code === 'unknown-offline') {
    const unknown = compilation.unknowns.find(({ key }) => key === problem.key);
    return unknown ? { topic: UNKNOWN_TOPICS[unknown.kind] } : {};
  }
  const { file } = problem.place;
  // A module says so in a message of its own, so there is only its wording to go by.
  const isDeprecation = problem.code === 'logged' && /deprecat/i.test(problem.message);
  const module =
    isDeprecation && file && !ownership.isOwn(file) && compilation.environment.modules.owning(file);
  return module ? { thirdPartyDeprecation: module.name } : {};
}

/** For a problem that is there because the resource `absent` is not. */
export function explainByAbsence(problem: Problem, absent: Ref, evidence: Evidence): Explained {
  const way = wayTo(problem, lacksBehind(problem, evidence.compilation), evidence);
  const { notes, related } = describeAbsence(absent, findAbsence(splitRef(absent), evidence));
  return elaborated(problem, { notes, related: [...problem.related, ...related, ...way] });
}

/** The parser's guesses. */
export function repairCandidates({ repairs = [] }: Problem, { compilation }: Evidence): Candidate[] {
  return repairs.map(({ title, edits }) => ({
    title,
    cost: 1,
    changes: edits.map(({ file, start, end, text }) => {
      const source = new SourceFile(file, compilation.tree.readText(file) ?? '');
      return { source, start: source.offsetAt(start), end: source.offsetAt(end), text };
    }),
  }));
}
