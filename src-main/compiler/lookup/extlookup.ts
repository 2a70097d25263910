import { flatten, INTERPOLATION, RecursionGuard } from '../../hiera';
import { SourceFile } from '../../language';
import { isAbsolutePath } from '../../source';
import { PuppetError, rubyToS, type Value } from '../../values';
import type { CallContext } from '../context';
import { builtin, contextual } from '../functions/declare';
import { inTree } from '../loading/server-paths';

export const extlookup = builtin(
  'extlookup',
  'Looks a key up in the CSV files that $extlookup_precedence lists.',
  [
    contextual(
      '(String $key, Any $default?, Any $file?) >> Any',
      (context, key: string, fallback: Value = null, first: Value = null) => {
        const top = (name: string): Value => context.variables.get(`::${name}`) ?? '';
        const levels = flatten(top('extlookup_precedence')).map((level) =>
          rubyToS(level).replace(INTERPOLATION, (_, name) => rubyToS(top(name))),
        );
        const folder = rubyToS(top('extlookup_datadir'));
        for (const level of [rubyToS(first), ...levels].filter(Boolean)) {
          const value = valueIn(context, inTree(context.settings, `${folder}/${level}.csv`), key);
          if (value !== undefined) return value;
        }
        if (isAbsolutePath(folder) && !context.tree.kind(inTree(context.settings, folder))) {
          const message = `extlookup reads ${folder}, which is outside the codebase`;
          return context.unknown(
            { kind: 'server-file', key: `extlookup('${key}')`, message },
            fallback ?? `<extlookup ${key}>`,
          );
        }
        if (fallback !== null && fallback !== false) return fallback;
        throw new PuppetError(
          { code: 'hiera-not-found', keys: [] },
          `No match found for '${key}' in any file of extlookup, and no default was given`,
        );
      },
    ),
  ],
);

function valueIn(context: CallContext, file: string, key: string): Value | undefined {
  const source = new SourceFile(file, context.tree.readText(file) ?? '');
  const row = rowsOf(source.text).find(({ cells }) => cells[0] === key);
  if (!row || row.cells.length < 2) return undefined;
  context.origins.add({ origin: 'data', key, file, line: source.lineAt(row.offset) });
  const guard = new RecursionGuard();
  const fill = (text: string): string =>
    text.replace(INTERPOLATION, (_, name: string) =>
      guard.within(name, () => fill(rubyToS(context.variables.get(name) ?? null))),
    );
  const cells = row.cells.slice(1).map(fill);
  return cells.length === 1 ? cells[0] : cells;
}

const CELL = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|\r|$)/g;

function rowsOf(text: string): { offset: number; cells: string[] }[] {
  const rows: { offset: number; cells: string[] }[] = [];
  let continues = false;
  for (const { 1: quoted, 2: bare = '', 3: end, index } of text.matchAll(CELL)) {
    if (!continues) rows.push({ offset: index, cells: [] });
    rows.at(-1)?.cells.push(quoted?.replaceAll('""', '"') ?? bare);
    continues = end === ',';
  }
  return rows;
}
