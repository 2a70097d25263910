import type {
  ClassUse,
  ExportFlow,
  NodeSummary,
  OpenUnknown,
  ProblemCause,
  StageUse,
} from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { splitRef } from '../../../src-shared/catalog';
import { isError, isOwnStop, type Lack, type Place } from '../../../src-shared/diagnostic';
import type { KnownNode } from '../../../src-shared/discovery';
import { isIncomplete, type Analysis } from '../../analysis';
import { isInCatalog, type Compilation, type Declaration, type Resource } from '../../compiler/model';
import { lineOf } from '../../language';

/** What one node adds to the survey. */
export interface NodeFindings {
  summary: Omit<NodeSummary, keyof KnownNode>;
  problems: ProblemCause[];
  uses: ClassUse[];
  unknowns: OpenUnknown[];
  missing: Lack[];
  stages: StageUse[];
  /** Its own, and those that it collected from other nodes. */
  exports: (ExportFlow & { collected: boolean })[];
}

export function findingsOf(
  analysis: Analysis,
  status: NodeStatus,
  { factsSource, hasRealFacts }: Pick<NodeSummary, 'factsSource' | 'hasRealFacts'>,
): NodeFindings {
  const { compilation, diagnostics } = analysis;
  const resources = compilation.resources.filter(isInCatalog);
  const count = (severity: string): number =>
    diagnostics.filter((each) => each.severity === severity && !isOwnStop(each)).length;
  return {
    summary: {
      state: status === 'not-evaluated' ? 'failed' : diagnostics.some(isError) ? 'errors' : 'ok',
      status,
      resources: resources.length,
      classes: resources.filter(
        ({ type, declaration }) => type === 'Class' && declaration.form !== 'built-in',
      ).length,
      errors: count('error'),
      warnings: count('warning'),
      incomplete: isIncomplete(analysis),
      factsSource,
      hasRealFacts,
    },
    // What is unknown has a list of its own.
    problems: diagnostics
      .filter(({ severity, code }) => severity !== 'hint' && code !== 'unknown-offline' && code !== 'made-up')
      .map(({ severity, code, puppetFailsToo, message, file, line, column, lacks }) => ({
        severity,
        code,
        ...(puppetFailsToo && { puppetFailsToo }),
        message,
        place: { file, line, column },
        ...(lacks && { lack: lacks[0] }),
      })),
    uses: usesOf(compilation),
    unknowns: [...compilation.unknowns],
    missing: diagnostics.filter(isError).flatMap(({ lacks = [] }) => lacks),
    stages: resources
      .filter(({ type }) => type === 'Stage')
      .map((stage) => stageUse(stage, resources, analysis)),
    exports: compilation.resources.flatMap((resource) => exportOf(resource, compilation.node.name)),
  };
}

const lineAt = ({ span }: Declaration): Place => (span ? { file: span.source.path, line: lineOf(span) } : {});

export function usesOf({ resources, history }: Compilation): ClassUse[] {
  const declared = resources.map((resource) => ({ resource, declaration: resource.declaration }));
  return [...declared, ...history.inclusions].flatMap(({ resource: { definition }, declaration }) => {
    if (!definition?.name || definition.kind === 'node' || declaration.form === 'built-in') return [];
    const user = declaration.container?.definition;
    return {
      user: user?.kind === 'node' ? '' : (user?.name ?? ''),
      used: definition.name,
      place: lineAt(declaration),
    };
  });
}

function stageUse({ title, ref }: Resource, resources: readonly Resource[], { graph }: Analysis): StageUse {
  const after = graph.links
    .filter(({ from, to }) => to.ref === ref && from.ref.startsWith('Stage['))
    .map(({ from }) => splitRef(from.ref).title);
  const placed = resources.filter(({ type, parameters }) => {
    const stage = type === 'Class' ? parameters.get('stage') : undefined;
    return stage?.value === title && stage.cause !== 'inherited';
  });
  return {
    name: title,
    after: [...new Set(after)].sort(),
    classes: placed.map((each) => each.title.toLowerCase()).sort(),
  };
}

function exportOf({ ref, exported, virtual, declaration }: Resource, node: string): NodeFindings['exports'] {
  const { exporter } = declaration;
  if (exporter)
    return [
      {
        exporter: exporter.node,
        resource: ref,
        place: { file: exporter.file, line: exporter.line },
        collected: !virtual,
      },
    ];
  return exported ? [{ exporter: node, resource: ref, place: lineAt(declaration), collected: !virtual }] : [];
}
