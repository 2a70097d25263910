import type { QueryResult } from '../../../../src-shared/api/overview';
import { basisLines, lacksCatalogs } from '../../../../src-shared/basis';
import { describeTables } from '../../../../src-shared/query-schema';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { note, paint, print, printJson } from '../output';

const MAX_ROWS = 1_000_000;
/** One long value does not push every other row out. */
const WIDEST_COLUMN = 60;

function table({ columns, rows }: QueryResult): string {
  const lines = [columns, ...rows].map((row) =>
    row.map((cell) => String(cell ?? '').replaceAll('\n', '\\n')),
  );
  const widths = columns.map((_, at) =>
    Math.min(
      lines.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0),
      WIDEST_COLUMN,
    ),
  );
  const [heading = '', ...body] = lines.map((line) =>
    line
      .map((text, at) => text.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [paint('bold', heading), ...body].join('\n');
}

export const command = defineCommand({
  args: ['DIR', 'SQL'],
  details: [
    "SQL is one read-only SQLite statement, or a search such as 'Package[openssl]'. The tables:",
    ...describeTables().map((table) => `  ${table}`),
  ].join('\n'),
  options: { format: { choices: ['text', 'json'], help: 'How to print the rows' }, ...CODEBASE_OPTIONS },
  async run([dir, text], options) {
    const { api, at } = await openNodes(dir, options, 'all');
    const result = await api.call('overview/query', { ...at, text, maxRows: MAX_ROWS });
    if (options.format === 'json') await printJson(JSON.stringify(result));
    else print(table(result));
    if (result.truncated) note(`Only the first ${MAX_ROWS} rows are shown.`);
    note(basisLines(result.basis).join('\n'));
    return lacksCatalogs(result.basis) ? EXIT.failed : EXIT.fine;
  },
});
