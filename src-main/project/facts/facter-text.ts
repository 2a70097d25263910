import type { Json } from '../../../src-shared/catalog';
import { readJson } from '../../../src-shared/json';
import type { JsonObject } from '../../../src-shared/settings';

const FACT_LINE = /^([\w.:/-]+) =>(?: |$)/gm;

export const isFacterText = (text: string): boolean =>
  /^[\w.:/-]+ =>(?: |\r?$)/m.test(text) && !/^\s*(---|[{[])/.test(text);

/** What `facter` prints by default: `name => value`, where a value may run over several lines. */
export function parseFacterText(text: string): JsonObject {
  const [, ...parts] = text.replace(/\r\n?/g, '\n').split(FACT_LINE);
  const facts = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) facts.set(parts[at] ?? '', (parts[at + 1] ?? '').trimEnd());
  // Facter 1 has only strings. Later ones print a boolean or a number just as they print its text.
  const hasTypes = !/^[01]\./.test(facts.get('facterversion') ?? '1.') || /^\{/.test(facts.get('os') ?? '');
  return Object.fromEntries([...facts].map(([name, value]) => [name, hasTypes ? typed(name, value) : value]));
}

const COUNT = /count$|^uptime_|_size$|^mtu_/;

function typed(name: string, text: string): Json {
  if (text === 'true' || text === 'false') return text === 'true';
  if (COUNT.test(name) && /^\d{1,15}$/.test(text)) return Number(text);
  if (!/^[{[]/.test(text)) return text;
  try {
    return readJson(asJson(text));
  } catch {
    return text;
  }
}

/** Facter 2 prints Ruby's `{"a"=>1}`; Facter 3 and 4 leave keys unquoted, one to a line. */
const asJson = (text: string): string =>
  text.replace(
    /^(\s*)([^\s"][^\n]*?) => |"(?:[^"\\\n]|\\.)*"|=>|\bnil\b/gm,
    (token, indent?: string, key?: string) => {
      if (key !== undefined) return `${indent}${JSON.stringify(key)}: `;
      return token === '=>' ? ':' : token === 'nil' ? 'null' : token;
    },
  );
