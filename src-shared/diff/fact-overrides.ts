import type { Json } from '../catalog';
import { FailureError } from '../failure';
import { readJson, writeJson } from '../json';

const number = (pattern: RegExp, spell: (text: string) => string) => (text: string) =>
  pattern.test(text) ? readJson(spell(text)) : undefined;
const integer = number(/^-?(0|[1-9]\d*)$/, (text) => text);

function json(text: string): Json | undefined {
  try {
    return readJson(text);
  } catch {
    return undefined;
  }
}

/** Each gives undefined for a text that is not of its type. */
const TYPES = new Map<string, (text: string) => Json | undefined>([
  ['string', (text) => text],
  ['integer', integer],
  ['fixnum', integer],
  ['float', number(/^-?(0|[1-9]\d*)(\.\d+)?$/, (text) => (text.includes('.') ? text : `${text}.0`))],
  ['boolean', (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined)],
  ['json', json],
  ['nil', () => null],
]);

/** Reads `name=value` and `name=(type)value`, as octocatalog-diff does. Fails with `usage`. */
export function parseFactOverrides(overrides: readonly string[]): Record<string, Json> {
  return Object.fromEntries(overrides.map(parseOverride));
}

/**
 * As in octocatalog-diff, commas join overrides. One that no `name=` follows, or that lies inside JSON, is part
 * of the value.
 */
export function splitFactOverrides(joined: string): string[] {
  const overrides: string[] = [];
  for (const part of joined.split(/,(?=\s*[\w.:-]+\s*=)/)) {
    const open = /^[^=]+=\(json\)(.*)$/is.exec(overrides.at(-1) ?? '')?.[1];
    overrides.push(open !== undefined && json(open) === undefined ? `${overrides.pop()},${part}` : part);
  }
  return overrides;
}

function parseOverride(override: string): [string, Json] {
  const refuse = (advice: string): FailureError =>
    new FailureError('usage', `Cannot read the fact '${override}': ${advice}.`);
  const [, name, type, text = ''] = /^([^=]+)=(?:\((\w+)\))?(.*)$/s.exec(override) ?? [];
  if (name === undefined) throw refuse('write it as name=value or name=(type)value');
  if (/^\/.*\/$/.test(name)) throw refuse('name each fact, as a pattern cannot stand for several');
  const read = type === undefined ? undefined : TYPES.get(type.toLowerCase());
  if (type !== undefined && !read) throw refuse(`the types are ${[...TYPES.keys()].join(', ')}`);
  // A release such as 22.10 stays text, since as a number it would be another release.
  const guessed = json(text);
  const value = read
    ? read(text)
    : (typeof guessed === 'number' || typeof guessed === 'boolean') && `${guessed}` === text.trim()
      ? guessed
      : text;
  if (value === undefined) throw refuse(`'${text}' is not of the type ${type}`);
  return [name.trim(), value];
}

/** The texts that `parseFactOverrides` reads back as these values. */
export function spellFactOverrides(overrides: Record<string, Json>): string[] {
  return Object.entries(overrides).map(([name, value]) => {
    const plain = `${name}=${String(value)}`;
    return /^[\w.-]*$/.test(String(value)) && parseOverride(plain)[1] === value
      ? plain
      : `${name}=(json)${writeJson(value)}`;
  });
}
