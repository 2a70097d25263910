/** Turns what was typed into SQL. */
import { FailureError } from '../../../src-shared/failure';

const STATEMENT =
  /^\s*(--|\/\*|(select|with|values|explain|pragma|insert|update|delete|drop|create|alter|attach|replace)[\s(*])/i;
/** Words that may go before a reference without changing the question, as in "which nodes have Package[openssl]?". */
const FILLER =
  'which|what|who|where|is|are|the|all|nodes?|hosts?|ha(?:s|ve)|with|gets?|uses?|find|show|list|me';
const REFERENCE = new RegExp(
  String.raw`^\s*(?:(?:${FILLER})\s+)*([\w:*]+)\s*\[\s*['"]?(.*?)['"]?\s*\][\s?]*$`,
  'i',
);

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const like = (pattern: string): string =>
  `LIKE ${quoted(pattern.replace(/[\\%_]/g, '\\$&').replaceAll('*', '%'))}${/[\\%_]/.test(pattern) ? " ESCAPE '\\'" : ''}`;

const resourcesWhere = (condition: string): string =>
  `SELECT node, ref, file, line FROM resources WHERE ${condition} ORDER BY ref, node`;

export interface Search {
  sql: string;
  /** It is a query only if some reference holds these very words. */
  isDoubtful: boolean;
}

/** SQL stays as it is. `Package[openssl]`, `File[/etc/*]` or a plain word becomes the SQL that searches for it. */
export function searchFor(text: string): Search {
  const [, type, title = ''] = REFERENCE.exec(text) ?? [];
  // A misspelt statement should get SQLite's error, not a search that finds nothing.
  if (STATEMENT.test(text) || (type === undefined && /\sfrom\s/i.test(text)))
    return { sql: text, isDoubtful: false };
  if (type === undefined) {
    const pattern = like(`*${text.trim()}*`);
    return {
      sql: resourcesWhere(`ref ${pattern} OR name ${pattern}`),
      isDoubtful: /[\s[\]{}=?]/.test(text.trim()),
    };
  }
  const types = type.toLowerCase() === 'file' ? "type IN ('File', 'Concat_file')" : `type ${like(type)}`;
  return {
    sql: resourcesWhere(`${types} AND (title ${like(title)} OR name ${like(title)})`),
    isDoubtful: /\]\s.*\[/.test(title),
  };
}

export const notAQuery = (): FailureError =>
  new FailureError(
    'bad-query',
    'That is not a query, nor a part of any title. Give a reference such as Package[openssl] or File[/etc/*], one word to find, or SQL.',
  );
