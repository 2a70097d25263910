/** Root failures, and what was only skipped because of them. */
import { append, uniqueBy } from '../../../src-shared/collections';
import type { Diagnostic, Related } from '../../../src-shared/diagnostic';
import { REDACTED } from '../../../src-shared/json';
import type { RunFailure, RunSkip } from '../../../src-shared/runs/explanation';
import { missingAccountIn, type RecordedResource } from '../../../src-shared/runs/record';
import { type Edge, enclosing, type OrderNode, type Vertex } from '../../agent';
import type { Assignment } from '../../compiler/model';
import type { Analysis } from '../analyse';
import { describeAssignment, inputsOf, restsOnPlaceholder, sourcesOf } from '../explain/sources';
import { stepOf } from '../explain/steps';
import { secretsOf } from '../secrets/secrets';
import { textsIn } from '../secrets/texts';
import { accountBehind } from './accounts';
import { located, nodeBehind } from './locate';

const MOST_CAUSES = 5;
const MOST_WAITS = 5;
const OUTPUT_LINES = 20;
const NO_REASON = 'Its own error is not in the input.';

const RELATIONSHIPS = ['require', 'before', 'notify', 'subscribe'];

/** The attributes whose values the reason repeats, or else the one that failed. */
function blamedAttributes({ resource }: OrderNode, reason: string, failed: string | undefined): Assignment[] {
  const isRepeated = ({ name, value }: Assignment): boolean =>
    !RELATIONSHIPS.includes(name) &&
    name !== 'ensure' &&
    textsIn(value).some((text) => text.length > 2 && reason.includes(text));
  const repeated = [...resource.parameters.values()].filter(isRepeated);
  const own = resource.parameters.get(failed === 'returns' ? 'command' : (failed ?? ''));
  return repeated.length > 0 || !own ? repeated : [own];
}

function sourcesOfFailure(
  node: OrderNode,
  { reason = '', attribute }: Required<RecordedResource>['failure'],
): Related[] {
  const values = blamedAttributes(node, reason, attribute).flatMap((assignment) => {
    const given = describeAssignment(assignment);
    return [{ ...given, message: `${assignment.name}: ${given.message}` }, ...sourcesOf(assignment.inputs)];
  });
  const title = sourcesOf(node.resource.declaration.inputs).map((source) => ({
    ...source,
    message: `its title: ${source.message}`,
  }));
  return uniqueBy([...values, ...title], ({ file, line, message }) => `${file}:${line}:${message}`);
}

function foretold({ ref }: OrderNode, reason: string, { diagnostics }: Analysis): Diagnostic[] {
  const codes = missingAccountIn(reason)
    ? ['unmanaged-owner', 'owner-created-later']
    : ['missing-source', 'fails-when-applied', 'needs-second-run', 'invalid-resource'];
  return diagnostics.filter(({ code, resources }) => codes.includes(code) && resources?.includes(ref));
}

/** The machine's secret may be an older one than the catalog's, or one that Catwalk cannot decrypt. */
function mayHoldSecret({ resource }: OrderNode, { compilation }: Analysis): boolean {
  const secrets = secretsOf(compilation);
  const inputs = inputsOf(resource);
  return inputs.some((input) => secrets.at(input).length > 0) || restsOnPlaceholder(inputs);
}

/** Keeps Puppet's own words, and drops the command, the values and the output that they quote. */
function withoutValues(reason: string): string {
  const status = / returned \d+(?: instead of one of \[[\d, ]*\])?/.exec(reason)?.[0];
  return status ? REDACTED + status : reason.replace(/['"`\n].*/s, REDACTED);
}

/** Nothing says that a command is free of secrets, where its resource is not known. */
const quotesCommand = (message: string): boolean => / returned \d/.test(message);

export const withoutCommand = (message: string): string =>
  quotesCommand(message) ? withoutValues(message) : message;

export function explainFailure(
  { ref, failure = {}, output }: RecordedResource,
  analysis: Analysis,
  showSensitive: boolean,
): RunFailure {
  const node = nodeBehind(ref, analysis);
  const { reason = NO_REASON } = failure;
  const isHidden = !showSensitive && (node ? mayHoldSecret(node, analysis) : quotesCommand(reason));
  // A command's own process says that its user is missing.
  const cause = output.find((line) => line.includes('Could not execute posix command')) ?? reason;
  const diagnostics = node ? foretold(node, cause, analysis) : [];
  const waits = (node ? [node, ...enclosing(node)] : []).flatMap(({ start }) => start.incoming);
  return {
    ...located(ref, analysis),
    message: isHidden ? withoutValues(reason) : reason,
    ...(output.length > 0 && { output: isHidden ? REDACTED : output.slice(-OUTPUT_LINES).join('\n') }),
    sources: [
      ...(node ? sourcesOfFailure(node, failure) : []),
      ...(diagnostics.length === 0 ? accountBehind(cause, analysis) : []),
    ],
    after: waits
      .filter(({ via }) => via?.kind === 'link')
      .slice(0, MOST_WAITS)
      .map((edge) => stepOf(edge, analysis)),
    diagnostics,
  };
}

/** A failure on its way through the graph, with the last relationship that it passed. */
interface Arrival {
  readonly failed: string;
  readonly link: Edge | undefined;
}

function spread(failed: readonly RecordedResource[], analysis: Analysis): Map<Vertex, Arrival[]> {
  const arrivals = new Map<Vertex, Arrival[]>();
  for (const { ref } of failed) {
    const start = nodeBehind(ref, analysis)?.end;
    const reached = new Map<Vertex, Edge | undefined>(start ? [[start, undefined]] : []);
    for (const [vertex, link] of reached) {
      if ((arrivals.get(vertex)?.length ?? 0) >= MOST_CAUSES) continue;
      append(arrivals, vertex, { failed: ref, link });
      for (const edge of vertex.outgoing)
        if (!reached.has(edge.to)) reached.set(edge.to, edge.via?.kind === 'link' ? edge : link);
    }
  }
  return arrivals;
}

export function explainSkips(resources: readonly RecordedResource[], analysis: Analysis): RunSkip[] {
  const arrivals = spread(
    resources.filter(({ failure }) => failure),
    analysis,
  );
  return resources.flatMap(({ ref, skipped, failure }) => {
    const node = skipped && !failure ? nodeBehind(ref, analysis) : undefined;
    const causes = (node && arrivals.get(node.start)) ?? [];
    if (!skipped || failure || (skipped === 'for-any-reason' && causes.length === 0)) return [];
    const link = causes[0]?.link;
    const because = causes.map(({ failed }) => failed);
    return { ...located(ref, analysis), because, ...(link && { step: stepOf(link, analysis) }) };
  });
}
