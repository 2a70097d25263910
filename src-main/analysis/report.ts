/** An analysis as plain data. */
import type { PuppetCatalog, Relationship, Report } from '../../src-shared/catalog';
import { type Diagnostic, isError, whyNotEvaluated } from '../../src-shared/diagnostic';
import { toCatalog, withBinaryStrings } from '../compiler';
import { toJson } from '../values';
import type { Analysis } from './analyse';
import { uniqueBy } from '../../src-shared/collections';
import { causeOf, placeOfLink } from './explain/steps';
import { checkedFixes, searchAllowance } from './fixes/check';
import { candidatesFor } from './problems';
import { isGenerated } from '../agent';
import { maskOf } from './secrets/mask';

export interface ReportOptions {
  /**
   * Which diagnostics get their fixes worked out, at the cost of a compile for each. The others are marked if they
   * are `fixable`, which is all that `marks` asks for. By default, fixes are not so much as proposed.
   */
  readonly fixes?: 'marks' | 'errors' | 'all';
  readonly showSensitive?: boolean;
  /** Writes the value of each parameter. */
  readonly write?: typeof toJson;
}

export function toReport(
  analysis: Analysis,
  { fixes, showSensitive = false, write }: ReportOptions = {},
): Report {
  const { node, dialect } = analysis.compilation;
  return {
    node: node.name,
    puppet: dialect.puppet,
    catalog: analysis.compiles ? catalogOf(analysis, showSensitive, write) : null,
    relationships: relationshipsOf(analysis),
    diagnostics: diagnosticsOf(analysis, fixes),
    incomplete: isIncomplete(analysis),
  };
}

export const isIncomplete = ({ compilation, graph, problems }: Analysis): boolean =>
  whyNotEvaluated(problems) !== undefined ||
  compilation.unknowns.some(({ stubbed }) => !stubbed) ||
  graph.rejections.some(({ error }) => error.code === 'unsupported');

/** As the agent would get it. */
export const catalogOf = (analysis: Analysis, showSensitive = false, write = toJson): PuppetCatalog =>
  withBinaryStrings(readableCatalogOf(analysis, showSensitive, write), analysis.compilation);

export function readableCatalogOf(
  { compilation, graph }: Analysis,
  showSensitive = false,
  write = toJson,
): PuppetCatalog {
  const catalog = toCatalog(compilation, graph.declared, write);
  return showSensitive ? catalog : maskOf(compilation).catalog(catalog, compilation);
}

export function relationshipsOf({ graph }: Analysis): Relationship[] {
  const all = graph.links.map((link): Relationship => {
    const { file, line, column } = placeOfLink(link);
    const { from, to, refresh } = link;
    return {
      from: from.ref,
      to: to.ref,
      refresh,
      cause: causeOf(link),
      file,
      line,
      column,
      ...(isGenerated(link) && { generated: true }),
    };
  });
  return uniqueBy(all, ({ from, to, refresh, file, line }) => `${from}\0${to}\0${refresh}\0${file}\0${line}`);
}

/** Past this many problems, the rest are only marked as `fixable`. */
const MOST_FIXED = 25;
/** And past this many, not even that. */
const MOST_CONSIDERED = 200;

export function diagnosticsOf(analysis: Analysis, fixes?: ReportOptions['fixes']): Diagnostic[] {
  if (!fixes) return [...analysis.diagnostics];
  let allowance = MOST_FIXED;
  const work = searchAllowance();
  return analysis.findings.map((finding, index) => {
    const { diagnostic } = finding;
    if (index >= MOST_CONSIDERED || candidatesFor(finding.problem, analysis).length === 0) return diagnostic;
    const wanted = fixes === 'all' || (fixes === 'errors' && isError(diagnostic));
    if (!wanted || allowance-- <= 0) return { ...diagnostic, fixable: true };
    const found = checkedFixes(finding, analysis, work);
    const wasCutShort = found.length === 0 && work.seconds <= 0;
    return wasCutShort ? { ...diagnostic, fixable: true } : { ...diagnostic, fixes: found };
  });
}
