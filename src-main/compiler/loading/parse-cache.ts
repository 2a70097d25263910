import type { PlainCode } from '../../../src-shared/codes';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { parseEpp, parseManifest, placeOf, SourceFile, type Grammar, type ParseResult } from '../../language';
import { VersionCache, type Caches, type SourceTree } from '../../source';
import { checkedRegexp, PuppetError } from '../../values';

export type Language = 'manifest' | 'epp';

const MAX_CACHED_CHARACTERS = 24_000_000;

const syntaxTrees = (): VersionCache<ParseResult> => new VersionCache(MAX_CACHED_CHARACTERS);

/** Puppet refuses a file with a bad regular expression, even in code that never runs. */
function withRegexFaults(parsed: ParseResult): ParseResult {
  if (parsed.diagnostics.some(({ code }) => code === 'syntax')) return parsed;
  const faults: Diagnostic<PlainCode>[] = [];
  for (const pattern of parsed.program.patterns) {
    try {
      checkedRegexp(pattern.text);
    } catch (error) {
      if (!(error instanceof PuppetError)) throw error;
      const { code, message } = error;
      if (code !== 'unsupported')
        faults.push({ severity: 'error', code: 'bad-regex', message, related: [], ...placeOf(pattern) });
    }
  }
  return faults.length > 0 ? { ...parsed, diagnostics: [...parsed.diagnostics, ...faults] } : parsed;
}

function cached(
  caches: Caches,
  name: string,
  id: string,
  language: Language,
  grammar: Grammar,
  source: () => SourceFile,
): ParseResult {
  const key = `${grammar.version} ${language} ${name}`;
  const trees = caches.of(syntaxTrees);
  let result = trees.get(key, id);
  if (!result) {
    result = withRegexFaults((language === 'epp' ? parseEpp : parseManifest)(source(), grammar));
    trees.add(key, id, result, result.program.source.text.length + 200);
  }
  return result;
}

/** Parses a file once for all nodes and revisions that have the same text at the same path. */
export function parseFile(
  tree: SourceTree,
  path: string,
  language: Language,
  grammar: Grammar,
): ParseResult | undefined {
  const id = tree.contentId(path);
  if (id === undefined) return undefined;
  return cached(
    tree.caches,
    `file ${path}`,
    id,
    language,
    grammar,
    () => new SourceFile(path, tree.readText(path) ?? ''),
  );
}

export const INLINE_TEMPLATE = '(inline template)';

export const parseInlineEpp = (text: string, grammar: Grammar, caches: Caches): ParseResult =>
  cached(caches, `inline ${text}`, '', 'epp', grammar, () => new SourceFile(INLINE_TEMPLATE, text));
