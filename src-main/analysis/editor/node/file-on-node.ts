/** What one node's compile made of one file. */
import { groupBy, uniqueBy } from '../../../../src-shared/collections';
import type { FileOnNode, RenderedTemplate } from '../../../../src-shared/editor';
import { shorten } from '../../../../src-shared/wording';
import type { Branch, Compilation, Resource } from '../../../compiler/model';
import type { Definition, Program } from '../../../language/ast';
import { textOf, type Span } from '../../../language';
import { excerpt } from '../../../values';
import { maskOf } from '../../secrets/mask';
import { secretsOf } from '../../secrets/secrets';
import { rangeOf } from '../navigation';
import type { Workspace } from '../workspace';
import { judgeKeys } from './data-verdicts';

type Inactive = FileOnNode['inactive'];

export function fileOnNode(workspace: Workspace, path: string, compilation: Compilation): FileOnNode {
  const file = workspace.file(path);
  const program = file?.parsed?.program;
  const renderings = renderingsOf(path, compilation);
  const bodies = compilation.resources.filter(
    (resource) => hasRun(resource) && resource.definition?.syntax?.source.path === path,
  );
  const isIdle = program !== undefined && holdsOnlyBodies(program) && bodies.length === 0;
  const used = compilation.readSet.files.has(path) && !isIdle;
  if (!file || !used) return { used, inactive: [], resources: [], keys: [], renderings };
  return {
    used,
    inactive: program
      ? [...idleDefinitions(program, bodies, compilation), ...untakenBranches(path, compilation)]
      : [],
    resources: resourcesIn(path, bodies, compilation),
    keys: file.language === 'data' ? judgeKeys(file.source, compilation) : [],
    renderings,
  };
}

export const hasRun = ({ virtual, duplicateOf }: Resource): boolean => !virtual && !duplicateOf;

const isBody = (node: { kind: string }): node is Definition =>
  node.kind === 'class' || node.kind === 'define' || node.kind === 'node';

export const holdsOnlyBodies = ({ body }: Program): boolean => body.statements.every(isBody);

function idleDefinitions(
  program: Program,
  bodies: readonly Resource[],
  { node, skippedCode }: Compilation,
): Inactive {
  const ran = bodies.flatMap(({ definition }) => definition?.syntax ?? []);
  const why = skippedCode ? ', perhaps because of an error elsewhere' : '';
  return program.definitions
    .filter((each) => isBody(each) && !ran.some(({ start, end }) => each.start <= start && end <= each.end))
    .map((each) => ({
      range: rangeOf(each),
      reason: `This ${each.kind} did not run for ${node.name}${why}.`,
    }));
}

function outcomesOf({ node }: Branch): { outcome: Span; shown: Span }[] {
  if (node.kind === 'case') return node.options.map((option) => ({ outcome: option.body, shown: option }));
  if (node.kind === 'selector')
    return node.options.map((option) => ({ outcome: option.value, shown: option }));
  return [node.body, node.otherwise ?? []].flat().map((outcome) => ({ outcome, shown: outcome }));
}

/** A branch in a define or a loop counts as taken if any of its runs took it. */
function untakenBranches(path: string, { history, node }: Compilation): Inactive {
  const here = history.branches.filter((branch) => branch.node.source.path === path);
  return [...groupBy(here, (branch) => branch.node).values()].flatMap((runs) => {
    const [first] = runs;
    if (!first) return [];
    const taken = new Set(runs.map((run) => run.taken));
    const tested = first.node.kind === 'if' ? first.node.condition : first.node.subject;
    const values = [...new Set(runs.slice(0, 50).map(({ value }) => excerpt(value)))]
      .slice(0, 3)
      .join(' or ');
    const reason = `Did not run for ${node.name}: ${shorten(textOf(tested).replace(/\s+/g, ' '), 80)} was ${values}.`;
    return outcomesOf(first)
      .filter(({ outcome }) => !taken.has(outcome))
      .map(({ shown }) => ({ range: rangeOf(shown), reason }));
  });
}

/** Outer stretches come before those inside them. */
function resourcesIn(
  path: string,
  bodies: readonly Resource[],
  { resources }: Compilation,
): FileOnNode['resources'] {
  const declared = resources.flatMap((resource) => {
    const { syntax, span } = resource.declaration;
    const own = syntax && syntax.expression.bodies.length > 1 ? syntax.body : span;
    return own?.source.path === path ? [{ span: own, ref: resource.ref }] : [];
  });
  const defined = bodies.flatMap(({ definition, ref }) =>
    definition?.syntax ? [{ span: definition.syntax as Span, ref }] : [],
  );
  return [...groupBy([...defined, ...declared], ({ span }) => span)]
    .sort(([one], [other]) => one.start - other.start || other.end - one.end)
    .map(([span, found]) => ({ range: rangeOf(span), refs: [...new Set(found.map(({ ref }) => ref))] }));
}

function renderingsOf(path: string, compilation: Compilation): RenderedTemplate[] {
  const own = compilation.history.renderings.filter(({ file }) => file === path);
  if (own.length === 0) return [];
  // Output that is wrapped afterwards, as in `Sensitive(template(...))`, is as secret as any.
  const secrets = secretsOf(compilation);
  const renderings = own.map(({ container, output }) => {
    const isOpen = typeof output === 'string' && (output === '' || !secrets.isPartOfSecret(output.trim()));
    const text = isOpen ? maskOf(compilation).hide(output, secrets.inResultHolding(output)) : null;
    return { container: container.ref, text };
  });
  return uniqueBy(renderings, ({ container, text }) => `${container}\n${text}`);
}
