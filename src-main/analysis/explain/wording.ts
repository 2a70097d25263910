import type { Place } from '../../../src-shared/diagnostic';
import { shorten } from '../../../src-shared/wording';
import type { Collector } from '../../language/ast';
import { placeOf, textOf, type Span } from '../../language';
import { isArray, isHash, puppetLiteral, Sensitive, type Value } from '../../values';

export const at = (span: Span | undefined): Place => (span ? placeOf(span) : {});

/** ` (init.pp:2)`, or nothing for a place that is not known. */
export const cite = ({ file, line }: Place): string =>
  file ? ` (${file.slice(file.lastIndexOf('/') + 1)}${line ? `:${line}` : ''})` : '';

/** Source text, on one line and in backquotes. */
export const quote = (span: Span): string => `\`${shorten(textOf(span).replace(/\s+/g, ' '), 80)}\``;

export function holdsSecret(value: Value): boolean {
  if (isArray(value)) return value.some(holdsSecret);
  return isHash(value) ? [...value.values()].some(holdsSecret) : value instanceof Sensitive;
}

/** In Puppet's syntax. A Sensitive value stays masked unless `reveal` is set. */
export function showValue(value: Value, reveal = false): string {
  if (!holdsSecret(value)) return puppetLiteral(value);
  if (value instanceof Sensitive)
    return reveal ? `Sensitive(${showValue(value.value, reveal)})` : 'Sensitive [value redacted]';
  if (isArray(value)) return `[${value.map((each) => showValue(each, reveal)).join(', ')}]`;
  const entries = isHash(value) ? [...value] : [];
  return `{${entries.map(([key, each]) => `${showValue(key, reveal)} => ${showValue(each, reveal)}`).join(', ')}}`;
}

/** `File <| tag == 'a' |>`, without the attributes that may follow. */
export function headOf({ source, start, end, query, type, exported }: Collector): Span {
  const closer = exported ? '|>>' : '|>';
  const found = source.text.indexOf(closer, (query ?? type).end);
  return { source, start, end: found < 0 ? end : found + closer.length };
}
