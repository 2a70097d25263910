/** Whether a catalog depends on what PuppetDB is free to answer otherwise. Only another compile can tell. */
import { uniqueBy } from '../../../src-shared/collections';
import type { Json } from '../../../src-shared/catalog';
import { sameValue } from '../../analysis/diff';
import { toCatalog } from '../../compiler';
import type { Compilation, Problem, Query, Unknown } from '../../compiler/model';
import type { PuppetDb } from '../../compiler/settings';
import type { Leeway, OfflinePuppetDb } from '../../site/query';

interface Suspect {
  /** The calls at one place in the code. */
  readonly queries: readonly Query[];
  readonly leeway: Leeway;
}

/** Past so many places, all of them are named together. */
const MOST_TRIALS = 8;

/** The order of the resources is left out: the rows of almost any query decide that. */
function outcomeOf(compilation: Compilation): Json {
  if (compilation.problems.some(({ severity }) => severity === 'error')) return null;
  const { resources } = toCatalog(compilation);
  return Object.fromEntries(
    resources.map(({ type, title, parameters = {} }) => [`${type}[${title}]`, parameters]),
  );
}

export function withLeewayChecked(
  compilation: Compilation,
  puppetDb: OfflinePuppetDb,
  compileWith: (puppetDb: PuppetDb) => Compilation,
): Compilation {
  const placeKey = ({ place: { file, line, column } }: Query): string => `${file}:${line}:${column}`;
  const { queries } = compilation.history;
  const suspects = uniqueBy(queries, placeKey).flatMap((first) =>
    (['order', 'made-up'] as const).flatMap((leeway): Suspect[] => {
      const loose = queries.filter(
        (each) => placeKey(each) === placeKey(first) && puppetDb.leewayIn(each.question).includes(leeway),
      );
      return loose.length > 0 ? [{ queries: loose, leeway }] : [];
    }),
  );
  const outcome = suspects.length > 0 ? outcomeOf(compilation) : null;
  if (outcome === null) return compilation;
  const matter = (varied: readonly Suspect[]): boolean => {
    const keys = new Set(
      varied.flatMap(({ queries, leeway }) =>
        queries.map(({ question }) => leeway + JSON.stringify(question)),
      ),
    );
    const other = puppetDb.varying((question, leeway) => keys.has(leeway + JSON.stringify(question)));
    const trial = compileWith(other);
    compilation.clock.follow(trial.clock);
    return !sameValue(outcome, outcomeOf(trial));
  };
  if (!matter(suspects)) return compilation;
  const alone =
    suspects.length > 1 && suspects.length <= MOST_TRIALS ? suspects.filter((each) => matter([each])) : [];
  return (alone.length > 0 ? alone : suspects).reduce(withFinding, compilation);
}

function withFinding(compilation: Compilation, { queries: [query], leeway }: Suspect): Compilation {
  if (!query) return compilation;
  const { question, key, place } = query;
  const warning = { severity: 'warning', place, related: [] } as const;
  const adding = (problem: Problem, ...unknowns: Unknown[]): Compilation => ({
    ...compilation,
    problems: [...compilation.problems, problem],
    unknowns: [...compilation.unknowns, ...unknowns],
  });
  if (leeway === 'order') {
    const remedy =
      question.name === 'puppetdb_query' ? "Add 'order by', or sort the result" : 'Sort the result';
    const message = `The catalog depends on the order of the rows from ${question.name}(), which PuppetDB may change from run to run. ${remedy}.`;
    return adding({ ...warning, code: 'unordered-query', message });
  }
  const message = `The catalog uses a time, report, path or digest from ${question.name}() that only PuppetDB knows.`;
  return adding(
    { ...warning, code: 'unknown-offline', key, message },
    { kind: 'puppetdb', key, message, place, stubbed: false },
  );
}
