/** The ways of turning a value into text, other than by a format. */
import { joinWithinLimit } from './limits';
import { numberToString } from './numbers';
import { inspectString, quote } from './strings';
import { timespanToString } from './time/timespan';
import { timestampToString } from './time/timestamp';
import { generalize } from './types/infer';
import { asObject, initHashOf } from './types/object';
import { isPassedReference, referenceText } from './types/references';
import { isType } from './types/type';
import { expandedTypeString, objectTypeString, typeToString } from './types/type-text';
import { isArray, isHash, isNumeric, isRich, type PuppetRegexp, type Rich, type Value } from './value';

type Write = (value: Value) => string;

/** Writes arrays and hashes, and leaves everything else to `leaf`. */
export function writer(arrow: string, leaf: (value: null | boolean | string | Rich) => string): Write {
  const write: Write = (value) => {
    if (isArray(value)) return `[${joinWithinLimit(value, ', ', write)}]`;
    if (isHash(value))
      return `{${joinWithinLimit(value, ', ', ([key, held]) => write(key) + arrow + write(held))}}`;
    return isNumeric(value) ? numberToString(value) : leaf(value);
  };
  return write;
}

/** What `"${value}"` gives. */
export const interpolate = writer(' => ', (value) =>
  isRich(value) ? richToString(value) : String(value ?? ''),
);

/** Ruby's `inspect`. */
export const rubyInspect = writer('=>', (value) => {
  if (typeof value === 'string') return inspectString(value);
  if (!isRich(value)) return String(value ?? 'nil');
  if (value.kind === 'default') return `:${value.symbol}`;
  return value.kind === 'sensitive' ? `#<${richToString(value)}>` : richToString(value);
});

/** Much as it would be written in a manifest. Sensitive values stay masked. */
export const puppetLiteral = writer(' => ', (value) => {
  if (typeof value === 'string') return quote(value);
  if (!isRich(value)) return String(value ?? 'undef');
  if (isType(value)) return typeToString(value);
  const text = richToString(value);
  if (value.kind === 'uri') return `URI(${quote(text)})`;
  if (value.kind === 'binary') return `Binary(${quote(text)})`;
  return ['semver', 'semver-range', 'timespan', 'timestamp'].includes(value.kind) ? `'${text}'` : text;
});

/** Ruby's `to_s`. */
export function rubyToS(value: Value): string {
  if (isArray(value) || isHash(value)) return rubyInspect(value);
  if (isRich(value) && value.kind === 'regexp') return `(?-mix:${regexpBody(value)})`;
  return interpolate(value);
}

function regexpBody({ source }: PuppetRegexp): string {
  return source.replace(/\\.|\//gs, (found) => (found === '/' ? '\\/' : found));
}

function richToString(value: Rich): string {
  if (isPassedReference(value)) return referenceText(value);
  switch (value.kind) {
    case 'default':
      return value.symbol;
    case 'sensitive':
      return 'Sensitive [value redacted]';
    case 'regexp':
      return `/${regexpBody(value)}/`;
    case 'binary':
    case 'semver':
      return value.identity();
    case 'semver-range':
    case 'uri':
      return value.text;
    case 'timestamp':
      return timestampToString(value);
    case 'timespan':
      return timespanToString(value);
    case 'iterator':
      return `Iterator[${typeToString(generalize(value.elementType))}]-Value`;
    case 'deferred':
    case 'object': {
      const object = asObject(value);
      return `${object.type.name ?? ''}(${puppetLiteral(initHashOf(object))})`;
    }
    case 'Alias':
      return expandedTypeString(value);
    case 'Object':
      return objectTypeString(value);
    default:
      return typeToString(value);
  }
}

/** Short enough for a message. */
export function excerpt(value: Value): string {
  const text = puppetLiteral(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
