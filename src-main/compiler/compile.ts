import { RecordingTree } from '../source/recording-tree';
import type { SourceTree } from '../source/source-tree';
import { CallSite } from './evaluation/call-site';
import { Evaluator } from './evaluation/evaluator';
import { Abort, EvaluationError, located } from './evaluation/problems';
import type { Compilation } from './model';
import { runPhases } from './phases';
import type { CompileSettings, NodeInput, WhatIf } from './settings';

/** Compiles one node. It reads only `source`, and reports faults in the code as problems rather than throwing. */
export function compile(
  source: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  whatIf: WhatIf = {},
): Compilation {
  const tree = new RecordingTree(source);
  const evaluator = new Evaluator(tree, node, settings, whatIf);
  const { catalog, log } = evaluator;
  try {
    runPhases(evaluator);
  } catch (thrown) {
    const error = located(thrown, evaluator.statement);
    if (!(error instanceof Abort || error instanceof EvaluationError)) throw error;
    log.abandon(error.problem);
  }
  const workSeconds = evaluator.work.roughSeconds;
  // The analysis and the editor go on asking the evaluator, also after a runaway.
  evaluator.work.allow(settings.timeLimitSeconds);
  return {
    tree: source,
    node,
    settings,
    dialect: evaluator.dialect,
    resources: catalog.resources,
    containment: catalog.containment,
    classes: catalog.classes,
    tags: catalog.tags,
    problems: log.problems,
    skippedCode: log.skippedCode,
    unknowns: evaluator.unknowns,
    readSet: tree.readSet,
    workSeconds,
    history: evaluator.history,
    find: (type, title) => catalog.find(type, title),
    findReference: (reference) => catalog.findReference(reference),
    context: new CallSite(evaluator, evaluator.nodeScope, evaluator.mainManifest),
  };
}
