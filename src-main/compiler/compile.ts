import { Caches, RecordingTree, type SourceTree } from '../source';
import { Evaluator } from './evaluation/evaluator';
import { Abort, EvaluationError, located } from './evaluation/problems';
import type { Compilation } from './model';
import { nodeScopeOf } from './node-scope';
import { runPhases } from './phases';
import type { RubyTier } from './ruby';
import { heldAgainst } from './ruby/comparison';
import type { CompileSettings, NodeInput, WhatIf } from './settings';

/** Compiles one node. It reads only `source`, and reports faults in the code as problems rather than throwing. */
export function compile(
  source: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  whatIf: WhatIf = {},
): Compilation {
  const withTier = (tier: RubyTier): Compilation => compileWith(tier, source, node, settings, whatIf);
  if (settings.directRuby !== 'compare') return withTier(settings.directRuby === 'on' ? 'direct' : 'sandbox');
  // The later compile keeps the interpreter, which the agent's checks go on to use.
  const inSandbox = withTier('sandbox');
  const direct = withTier('direct');
  return whatIf.isCancelled?.() ? direct : heldAgainst(direct, inSandbox);
}

function compileWith(
  rubyTier: RubyTier,
  source: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  whatIf: WhatIf,
): Compilation {
  const tree = new RecordingTree(source);
  const evaluator = new Evaluator(tree, node, settings, whatIf, rubyTier);
  const { catalog, log, dialect, modules } = evaluator;
  try {
    runPhases(evaluator);
  } catch (thrown) {
    const error = located(thrown, evaluator.statement);
    if (!(error instanceof Abort || error instanceof EvaluationError)) throw error;
    log.abandon(error.problem);
  }
  if (evaluator.ruby.mustRepeat()) return compileWith('sandbox', source, node, settings, whatIf);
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
