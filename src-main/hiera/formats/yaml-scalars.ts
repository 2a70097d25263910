/** What Ruby would load as an object that Puppet has no value for. */
import { stringOfBytes } from '../../source';

export interface ForeignScalar {
  readonly foreign: 'symbol' | 'date' | 'time' | 'object';
  readonly text: string;
}

export type Scalar = null | boolean | bigint | number | string | ForeignScalar;

const WORDS = new Map<string, Scalar>([
  ['', null],
  ['~', null],
  ['null', null],
  ['yes', true],
  ['true', true],
  ['on', true],
  ['no', false],
  ['false', false],
  ['off', false],
  ['.inf', Infinity],
  ['+.inf', Infinity],
  ['-.inf', -Infinity],
  ['.nan', NaN],
]);

const TIME = /^-?\d{4}-\d\d?-\d\d?(?:[Tt]|\s+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:\s*(?:Z|[-+]\d\d?:?(?:\d\d)?))?$/;
const DATE = /^\d{4}-(?:1[012]|0?\d)-(?:[012]?\d|3[01])$/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d){1,2}(\.[\d_]*)?$/;
const FLOAT = /^[-+]?(?:\d[\d_,]*\.\d*|\.\d+)(?:[eE][-+]\d+)?$/;
const INTEGER = /^([-+]?)(0b[01_,]+|0x[\da-fA-F_,]+|0[0-7_,]+|0|[1-9](?:[,_]?\d)*)$/;

/**
 * An unquoted scalar as Ruby's Psych reads it. That is close to YAML 1.1, but `y` and `n` are
 * strings, words match in any case, and commas may group digits.
 */
export function plainScalar(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text.toLowerCase()) : undefined;
  if (word !== undefined) return word;
  if (!/^[-+.:\d]/.test(text) || text.includes('\n')) return text;
  if (text.length > 1 && text.startsWith(':')) return { foreign: 'symbol', text: symbolName(text) };
  if (TIME.test(text)) return { foreign: 'time', text };
  if (DATE.test(text)) return { foreign: 'date', text };
  if (FLOAT.test(text)) return Number(withoutGrouping(text));
  return base60(text) ?? integer(text) ?? text;
}

const withoutGrouping = (digits: string): string => digits.replace(/[,_]/g, '');

const symbolName = (text: string): string => /^:(["']):?(.*)\1/.exec(text)?.[2] ?? text.slice(1);

function integer(text: string): bigint | undefined {
  const [, sign, written] = INTEGER.exec(text) ?? [];
  if (written === undefined) return undefined;
  const digits = withoutGrouping(written).replace(/^0(?=\d)/, '0o');
  if (/^0[bx]$/.test(digits)) return undefined;
  return sign === '-' ? -BigInt(digits) : BigInt(digits);
}

/** Psych counts the first part as hours even when there are only two, so `1:30` is 5400. */
function base60(text: string): bigint | number | undefined {
  const match = BASE_60.exec(text);
  if (!match) return undefined;
  const parts = withoutGrouping(text).split(':').map(Number);
  const total = parts.reduce((sum, part, index) => sum + part * 60 ** (2 - index), 0);
  if (!Number.isFinite(total)) return undefined;
  return match[1] === undefined ? BigInt(total) : total;
}

export function taggedScalar(tag: string, text: string): Scalar {
  const name = tag.replace(/^tag:yaml\.org,2002:|^!/, '');
  if (name === 'str' || name === 'ruby/string') return text;
  if (name === 'binary') return stringOfBytes(Buffer.from(text, 'base64'));
  if (name.startsWith('ruby/sym')) return { foreign: 'symbol', text };
  if (name.startsWith('ruby/')) return { foreign: 'object', text };
  const value = plainScalar(text);
  return name === 'float' && !Number.isNaN(Number(value)) ? Number(value) : value;
}
