import { matchRegex, PuppetError } from '../../values';

export const SAMPLE_DOMAIN = '.example.com';
const CANDIDATES = [...'1abcdefghijklmnopqrstuvwxyz023456789-._ABCDEF/:@ '];
const TOKEN =
  /\\[pP]\{[^}]*\}|\\.|\[\^?(?:\[:\w+:\]|\\.|[^\]])+\]|\(\?<?[=!]|\(\?(?:<\w+>|[a-z-]*:|[a-z-]+(?=\))|>)|[?*+][?+]?|\{\d*,?\d*\}\??|[^]/g;
const MAX_NAME_LENGTH = 253;
const MAX_SAMPLES = 12;

/** Texts that are meant to match a regular expression: enough for each of its alternatives to be in one. */
export const samplesOf = (pattern: string): string[] =>
  unlessAtFault(() => sequence((pattern.match(TOKEN) ?? []).reverse()));

/** Certnames that a node definition's regular expression matches, as far as they can be made. */
export function sampleNamesFor(pattern: string): string[] {
  const certnameOf = (sample: string): string | undefined => {
    // A `.*` between two dots stands for a label.
    const name = sample.replaceAll('..', '.x.');
    const completed = name.endsWith('.')
      ? name + SAMPLE_DOMAIN.slice(1)
      : name.includes('.')
        ? name
        : name + SAMPLE_DOMAIN;
    return [completed, `node${completed}`, name].find(
      (each) => /^[a-z0-9][\w.-]*$/i.test(each) && matchRegex(pattern, each),
    );
  };
  return [...new Set(unlessAtFault(() => samplesOf(pattern).flatMap((name) => certnameOf(name) ?? [])))];
}

function unlessAtFault(make: () => string[]): string[] {
  try {
    return make();
  } catch (error) {
    if (error instanceof PuppetError || error instanceof RangeError) return [];
    throw error;
  }
}

/** Up to the bracket that ends the group. `tokens` is a stack. */
function sequence(tokens: string[]): string[] {
  const alternatives: string[][][] = [[]];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    const parts = alternatives.at(-1) ?? [];
    const quantifier = /^[?*+]|^\{./.test(token) ? token : undefined;
    if (token === '|') alternatives.push([]);
    else if (quantifier) parts.push((parts.pop() ?? ['']).map((part) => repeated(part, quantifier)));
    else if (/^\(\?<?[=!]/.test(token)) sequence(tokens);
    else if (token.startsWith('(')) parts.push(sequence(tokens));
    else parts.push([character(token, /^[?*+{]/.test(tokens.at(-1) ?? ''))]);
  }
  return [...new Set(alternatives.flatMap(sideBySide))].slice(0, MAX_SAMPLES);
}

/** The first choice of each part, then the second, and so on: every choice once, without all their combinations. */
function sideBySide(parts: readonly string[][]): string[] {
  const length = parts.reduce((most, choices) => Math.max(most, choices.length), 1);
  return Array.from({ length }, (_, at) =>
    parts
      .map((choices) => choices[at] ?? choices[0])
      .join('')
      .slice(0, MAX_NAME_LENGTH),
  );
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
