import { matchRegex, PuppetError } from '../../values';

export const SAMPLE_DOMAIN = '.example.com';
const CANDIDATES = [...'1abcdefghijklmnopqrstuvwxyz023456789-._'];
const TOKEN =
  /\\[pP]\{[^}]*\}|\\.|\[\^?(?:\[:\w+:\]|\\.|[^\]])+\]|\(\?<?[=!]|\(\?(?:<\w+>|[a-z-]*:|[a-z-]+(?=\))|>)|[?*+][?+]?|\{\d*,?\d*\}\??|[^]/g;
const MAX_NAME_LENGTH = 253;

/** A certname that a node definition's regular expression matches, if one can be made. */
export function sampleNameFor(pattern: string): string | undefined {
  try {
    const name = sequence((pattern.match(TOKEN) ?? []).reverse());
    const completed = name.endsWith('.')
      ? name + SAMPLE_DOMAIN.slice(1)
      : name.includes('.')
        ? name
        : name + SAMPLE_DOMAIN;
    return [completed, `node${completed}`, name].find(
      (each) => /^[a-z0-9][\w.-]*$/i.test(each) && matchRegex(pattern, each),
    );
  } catch (error) {
    if (error instanceof PuppetError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Takes the first of any alternatives, up to the bracket that ends the group. `tokens` is a stack. */
function sequence(tokens: string[]): string {
  const alternatives: string[][] = [[]];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    const parts = alternatives.at(-1) ?? [];
    if (token === '|') alternatives.push([]);
    else if (/^[?*+]|^\{./.test(token)) parts.push(repeated(parts.pop() ?? '', token));
    else if (/^\(\?<?[=!]/.test(token)) sequence(tokens);
    else if (token.startsWith('(')) parts.push(sequence(tokens));
    else parts.push(character(token, /^[?*+{]/.test(tokens.at(-1) ?? '')));
  }
  return (alternatives[0] ?? []).join('').slice(0, MAX_NAME_LENGTH);
}

function repeated(part: string, quantifier: string): string {
  const least = quantifier.startsWith('{')
    ? Number.parseInt(quantifier.slice(1)) || 0
    : Number(!quantifier.startsWith('?'));
  if (part === 'x' && quantifier.startsWith('*')) return '';
  return part === '1'
    ? '1'.padStart(Math.min(least, MAX_NAME_LENGTH), '0')
    : part.repeat(Math.min(least, MAX_NAME_LENGTH));
}

function character(token: string, isRepeated: boolean): string {
  if (/^(?:[$^]|\\[AZzbB])$/.test(token)) return '';
  // A lone dot in a host pattern is nearly always one whose backslash was forgotten.
  if (token === '.') return isRepeated ? 'x' : '.';
  if (token.length === 1) return token;
  if (/^\\\W$/.test(token)) return token.slice(1);
  const candidates = token === '\\w' || token.startsWith('[^') ? CANDIDATES.slice(1) : CANDIDATES;
  return candidates.find((each) => matchRegex(`^${token}$`, each)) ?? '';
}
