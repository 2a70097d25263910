import { Caches, RecordingTree, type SourceTree } from '../source';
import { Attempt, type RubyTier } from './attempt';
import { differenceFrom } from './comparison';
import { Evaluator } from './evaluation/evaluator';
import { Abort, EvaluationError, located } from './evaluation/problems';
import type { Compilation } from './model';
import { nodeScopeOf } from './node-scope';
import { runPhases } from './phases';
import type { CompileSettings, NodeInput, WhatIf } from './settings';

/** Compiles one node. It reads only `source`, and reports faults in the code as problems rather than throwing. */
export function compile(
  source: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  whatIf: WhatIf = {},
): Compilation {
  const inWay = (attempt: Attempt): Compilation => compileWith(attempt, source, node, settings, whatIf);
  if (settings.shortcuts === 'on') return inWay(new Attempt('direct', true));
  const plain = inWay(new Attempt('sandbox', false));
  if (settings.shortcuts === 'off') return plain;
  // The first records what the second reuses. The last keeps the interpreter, which the agent's checks go on to use.
  const [first, second] = [
    inWay(new Attempt('direct', true, true)),
    inWay(new Attempt('direct', true, true)),
  ];
  const difference = whatIf.isCancelled?.() ? undefined : differenceFrom(plain, [first, second]);
  return difference ? { ...second, problems: [difference, ...second.problems] } : second;
}

function compileWith(
  attempt: Attempt,
  source: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  whatIf: WhatIf,
): Compilation {
  const tree = new RecordingTree(source);
  const evaluator = new Evaluator(tree, node, settings, whatIf, attempt);
  const { catalog, log, dialect, modules } = evaluator;
  try {
    runPhases(evaluator);
  } catch (thrown) {
    const error = located(thrown, evaluator.statement);
    if (!(error instanceof Abort || error instanceof EvaluationError)) throw error;
    log.abandon(error.problem);
  }
  const again = (tier: RubyTier): Compilation =>
    compileWith(new Attempt(tier, false), source, node, settings, whatIf);
  if (attempt.wasMisled) return again(attempt.rubyTier);
  if (evaluator.ruby.mustRepeat()) return again('sandbox');
  attempt.reuses = false;
  const workSeconds = evaluator.work.roughSeconds;
  // Questions to the node's scope need a budget of their own, also after a compile that used up its own.
  evaluator.work.allow(settings.timeLimitSeconds);
  const { askedKeys, contributions, secrets, missingKeys } = evaluator.data;
  return {
    tree: source,
    node,
    settings,
    dialect,
    resources: catalog.resources,
    containment: catalog.containment,
    classes: catalog.classes,
    tags: catalog.tags,
    problems: [...log.problems],
    skippedCode: log.skippedCode,
    unknowns: [...evaluator.unknowns],
    readSet: tree.readSet,
    clock: evaluator.clock,
    workSeconds,
    history: evaluator.history,
    find: (type, title) => catalog.find(type, title),
    findReference: (reference) => catalog.findReference(reference),
    environment: { tree, settings, dialect, modules },
    hiera: { askedKeys, contributions, secrets, missingKeys },
    nodeScope: nodeScopeOf(evaluator),
    derived: new Caches(),
  };
}
