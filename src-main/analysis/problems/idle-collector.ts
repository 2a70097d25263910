/** Collectors that match nothing, or less than they seem to. */
import { groupBy } from '../../../src-shared/collections';
import { listOf } from '../../../src-shared/wording';
import type { OrderNode } from '../../agent';
import type { Collector, Expression } from '../../language/ast';
import { textOf } from '../../language';
import { declaredAt } from '../explain/chain';
import { at, headOf, quote } from '../explain/wording';
import { type Evidence, type Explained, keyedBy } from '../finding';

interface EmptyCollector {
  readonly severity: 'hint';
  readonly code: 'empty-collector';
  readonly syntax: Collector;
}

interface MissedDefault {
  readonly severity: 'hint';
  readonly code: 'collector-misses-default';
  readonly syntax: Collector;
  readonly missed: readonly OrderNode[];
}

export type IdleCollector = EmptyCollector | MissedDefault;

const DEFAULT_PROVIDERS = ['apt', 'yum', 'dnf', 'zypper', 'pacman'];

const wordOf = (node: Expression): string =>
  node.kind === 'word' || node.kind === 'string' ? node.value : '';

const asksForDefaultProvider = ({ query }: Collector): boolean =>
  query?.kind === 'binary' &&
  query.operator === '==' &&
  wordOf(query.left) === 'provider' &&
  DEFAULT_PROVIDERS.includes(wordOf(query.right));

/** Only in the user's own code: third-party modules use collectors on purpose to order whatever may be there. */
export function findIdleCollectors({ compilation, graph, ownership }: Evidence): IdleCollector[] {
  const knowsExports = compilation.settings.exports !== undefined;
  const found: IdleCollector[] = [];
  for (const [syntax, runs] of groupBy(compilation.history.collections, (run) => run.syntax)) {
    if (!syntax || !ownership.isOwn(syntax.source.path)) continue;
    if (runs.every(({ matched }) => matched.size === 0) && (knowsExports || !syntax.exported))
      found.push({ severity: 'hint', code: 'empty-collector', syntax });
    if (runs[0].type !== 'Package' || !asksForDefaultProvider(syntax)) continue;
    const missed = graph.nodes.filter(
      ({ type, parameters }) => type === 'Package' && !parameters.has('provider'),
    );
    if (missed.length > 0) found.push({ severity: 'hint', code: 'collector-misses-default', syntax, missed });
  }
  return found;
}

export function explainEmptyCollector({ severity, code, syntax }: EmptyCollector): Explained {
  const head = headOf(syntax);
  return keyedBy(textOf(head), {
    severity,
    code,
    message: `${quote(head)} matches nothing on this node`,
    ...at(head),
    related: [],
    notes: ['Puppet is silent about this: the collector realizes, changes and orders nothing.'],
  });
}

export function explainMissedDefault({ severity, code, syntax, missed }: MissedDefault): Explained {
  const resources = missed.map(({ ref }) => ref);
  const head = headOf(syntax);
  return keyedBy(textOf(head), {
    severity,
    code,
    message: `${quote(head)} does not match ${listOf(resources)}, whose provider is left to the agent`,
    ...at(head),
    related: missed
      .slice(0, 5)
      .map(({ ref, resource }) => ({ ...declaredAt(resource), message: `${ref} sets no provider` })),
    notes: ['A query sees only attributes that the code sets, not the values that the agent fills in.'],
    resources,
  });
}
