/** Tries candidate fixes, each by compiling the codebase with its edits laid over it. */
import type { Fix } from '../../../src-shared/diagnostic';
import { listOf } from '../../../src-shared/wording';
import { compile } from '../../compiler';
import { OverlayTree } from '../../source';
import { announceWork } from '../../values';
import { analyse, type Analysis } from '../analyse';
import { secondsToAnalyse } from '../cost';
import { candidatesFor, type Finding } from '../problems';
import type { Candidate } from './candidate';
import { judge, orderingGivenUp } from './judge';
import { Patch } from './patch';

const MOST_FIXES = 3;
/** A tangle of loops may need one edit for each. */
const MOST_STEPS = 6;
const MOST_COMPILES = 40;
/** Once there is a fix, others are a courtesy. */
const COMPILES_FOR_ALTERNATIVES = 4;

/** The seconds' worth of work that is left to the searches that share it. */
export interface SearchAllowance {
  seconds: number;
}

export const searchAllowance = (): SearchAllowance => ({ seconds: 20 });

interface Attempt {
  /** The last is to be tried, on top of the others. */
  readonly steps: readonly Candidate[];
  /** What the earlier steps did. */
  readonly patch: Patch;
  readonly priority: number;
}

const costOf = (steps: readonly Candidate[]): number => steps.reduce((sum, { cost }) => sum + cost, 0);

/** Earlier steps count for little, so that a line of attack that is making progress is followed up. */
const attemptsAfter = (
  earlier: readonly Candidate[],
  patch: Patch,
  candidates: readonly Candidate[],
): Attempt[] =>
  candidates
    .map((rough) => ({ ...rough, ...rough.refine?.() }))
    .map((candidate) => ({
      steps: [...earlier, candidate],
      patch,
      priority: candidate.cost + (candidate.partial ? 3 : 0) + costOf(earlier) / 2 - earlier.length / 2,
    }));

/** Best first. Each removes the problem, brings no new error, and loses no resource. */
export function checkedFixes(finding: Finding, analysis: Analysis, allowance = searchAllowance()): Fix[] {
  const { tree, node, settings } = analysis.compilation;
  const queue = attemptsAfter([], new Patch(), candidatesFor(finding.problem, analysis));
  const tried = new Set<string>();
  const found: { steps: readonly Candidate[]; fix: Fix }[] = [];
  const isRedundant = (steps: readonly Candidate[], than: readonly Candidate[]): boolean =>
    steps !== than && than.every(({ title }) => steps.some((step) => step.title === title));

  for (let budget = MOST_COMPILES; budget > 0 && found.length < MOST_FIXES;) {
    const attempt = queue.sort((a, b) => a.priority - b.priority).shift();
    if (!attempt || allowance.seconds <= 0) break;
    const { steps } = attempt;
    const patch = attempt.patch.with(steps.at(-1)?.changes ?? []);
    const signature = JSON.stringify(patch.texts);
    if (tried.has(signature) || found.some((each) => isRedundant(steps, each.steps))) continue;
    tried.add(signature);
    budget -= 1;

    const compilation = compile(new OverlayTree(tree, patch.texts), node, {
      ...settings,
      notesBareNames: false,
    });
    analysis.compilation.clock.follow(compilation.clock);
    announceWork(secondsToAnalyse(compilation));
    allowance.seconds -= compilation.workSeconds + secondsToAnalyse(compilation);
    const after = analyse(compilation);
    const judgement = judge(
      finding,
      analysis,
      after,
      steps.some(({ renames }) => renames),
    );
    if (judgement.kind === 'solved') {
      found.push({ steps, fix: toFix(steps, patch, analysis, after) });
      budget = Math.min(budget, COMPILES_FOR_ALTERNATIVES);
    } else if (judgement.kind === 'opened' && steps.length < MOST_STEPS) {
      const next = candidatesFor(judgement.remaining.problem, after);
      queue.push(
        ...attemptsAfter(
          steps,
          patch,
          next.filter(({ title }) => !steps.some((step) => step.title === title)),
        ),
      );
    }
  }
  return found
    .filter(({ steps }) => !found.some((other) => isRedundant(steps, other.steps)))
    .sort((a, b) => costOf(a.steps) - costOf(b.steps))
    .map(({ fix }) => fix);
}

function toFix(steps: readonly Candidate[], patch: Patch, before: Analysis, after: Analysis): Fix {
  const titles = steps.map(({ title }, index) =>
    index === 0 ? title : title.charAt(0).toLowerCase() + title.slice(1),
  );
  const note = [...steps.map((step) => step.note), orderingGivenUp(before, after)].filter(Boolean).join(' ');
  return {
    title: listOf(titles, MOST_STEPS),
    ...(note && { note }),
    edits: patch.edits,
  };
}
