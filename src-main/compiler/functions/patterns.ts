import { LRUCache } from 'lru-cache';
import {
  checkedRegexp,
  escapeRegex,
  expandReplacement,
  flatten,
  isArray,
  isHash,
  isType,
  matchRegex,
  PuppetError,
  PuppetRegexp,
  RegexpType,
  replaceMatches,
  rubyToS,
  Sensitive,
  splitByRegex,
  typeNameOf,
  unaliased,
  type PuppetHash,
  type Regex,
  type Value,
} from '../../values';
import type { CallContext } from '../context';
import { builtin, contextual, type Builtin } from './declare';

const PATTERN = 'Variant[String, Regexp, Type[Regexp]]';
const TARGET = 'Variant[String, Array[String]]';
const TEXT = 'Variant[String, Sensitive[String]]';
const SENSITIVE_TARGET = `Variant[${TEXT}, Array[${TEXT}], Sensitive[Array[${TEXT}]]]`;
const REPLACEMENT = 'Variant[String, Hash[String, String]]';

const compiledTexts = (): LRUCache<string, PuppetRegexp> =>
  new LRUCache({ max: 500, maxSize: 100_000, sizeCalculation: (_, source) => source.length + 1 });

/** A pattern that is given as a string is mostly the same for every node. */
function compiled({ tree }: CallContext, regex: Regex): PuppetRegexp {
  if (typeof regex !== 'string') return regex;
  const known = tree.caches.of(compiledTexts);
  let regexp = known.get(regex);
  if (!regexp) known.set(regex, (regexp = checkedRegexp(regex)));
  return regexp;
}

function regexOf(pattern: Value): Regex {
  if (typeof pattern === 'string' || pattern instanceof PuppetRegexp) return pattern;
  const type = isType(pattern) ? unaliased(pattern) : null;
  return (type instanceof RegexpType ? type.pattern : null) ?? '';
}

/** The regular expressions in whatever `match` takes for a pattern. */
function regexesIn(pattern: Value): readonly Regex[] {
  if (typeof pattern === 'string' || pattern instanceof PuppetRegexp) return [pattern];
  if (isArray(pattern)) return flatten(pattern).flatMap(regexesIn);
  const type = isType(pattern) ? unaliased(pattern) : null;
  if (type?.kind === 'Variant') return type.types.flatMap(regexesIn);
  if (type?.kind === 'Pattern') return type.patterns;
  if (type?.kind === 'Regexp' && type.pattern) return [type.pattern];
  throw new PuppetError(
    'bad-arguments',
    `'match' expects a pattern, or a type or array that holds one, got ${typeNameOf(pattern)}`,
  );
}

function match(call: CallContext, target: string | readonly string[], pattern: Value): Value {
  if (typeof target !== 'string') return target.map((text) => match(call, text, pattern));
  for (const regex of regexesIn(pattern)) {
    const found = matchRegex(compiled(call, regex), target);
    if (found) return found.captures;
  }
  return null;
}

function regsubst(
  call: CallContext,
  target: string | readonly string[],
  pattern: Value,
  replacement: string | PuppetHash,
  flags?: string | null,
): Value {
  const options = Object.entries({ E: 'x', I: 'i', M: 'm' }).map(([flag, option]) =>
    flags?.includes(flag) ? option : '',
  );
  const given =
    typeof pattern === 'string' && options.join('') ? `(?${options.join('')})${pattern}` : literalOf(pattern);
  const regex = compiled(call, given);
  const substitute = (text: string): string =>
    replaceMatches(regex, text, flags?.includes('G') ?? false, (found) =>
      isHash(replacement)
        ? rubyToS(replacement.get(found.captures[0] ?? '') ?? '')
        : expandReplacement(replacement, regex, text, found),
    );
  return typeof target === 'string' ? substitute(target) : target.map(substitute);
}

function regsubstSensitive(
  call: CallContext,
  target: Value,
  pattern: Value,
  replacement: string | PuppetHash,
  flags?: string | null,
): Value {
  const inner = (part: Value): Value => regsubstSensitive(call, part, pattern, replacement, flags);
  const held = target instanceof Sensitive ? target.value : target;
  if (isArray(held)) return held.map(inner);
  return target instanceof Sensitive
    ? new Sensitive(inner(held))
    : regsubst(call, rubyToS(held), pattern, replacement, flags);
}

/** Given a type, `regsubst` looks for the text of its pattern rather than for matches of it. */
function literalOf(pattern: Value): Regex {
  const regex = regexOf(pattern);
  return isType(pattern) && regex instanceof PuppetRegexp ? escapeRegex(regex.source) : regex;
}

const split = (call: CallContext, text: string, pattern: Value): string[] =>
  splitByRegex(compiled(call, regexOf(pattern)), text);

export const MATCH = builtin(
  'match',
  'Gives the whole match of a pattern followed by its groups, or undef.',
  [contextual(`(${TARGET} $target, Any $pattern) >> Optional[Array]`, match)],
);

export const REGSUBST = builtin(
  'regsubst',
  'Replaces a match of a pattern. Flags: G every match, I ignore case, M dot matches a newline, E extended.',
  [
    contextual(
      `(${TARGET} $target, String $pattern, ${REPLACEMENT} $replacement, Optional[Pattern[/^[GEIM]*$/]] $flags?, Enum['N', 'E', 'S', 'U'] $encoding?) >> ${TARGET}`,
      regsubst,
    ),
    contextual(
      `(${TARGET} $target, Variant[Regexp, Type[Regexp]] $pattern, ${REPLACEMENT} $replacement, Pattern[/^G?$/] $flags?) >> ${TARGET}`,
      regsubst,
    ),
  ],
);

/** OpenVox 9 has dropped the encoding, and takes Sensitive strings, which stay so. */
export const REGSUBST_WITH_SENSITIVE: Builtin = builtin(
  'regsubst',
  REGSUBST.doc,
  [
    `String $pattern, ${REPLACEMENT} $replacement, Optional[Pattern[/^[GEIM]*$/]] $flags?`,
    `Variant[Regexp, Type[Regexp]] $pattern, ${REPLACEMENT} $replacement, Pattern[/^G?$/] $flags?`,
  ].map((rest) => contextual(`(${SENSITIVE_TARGET} $target, ${rest}) >> Any`, regsubstSensitive)),
);

export const SPLIT = builtin('split', 'Cuts a string at every match of a regular expression.', [
  contextual(`(String $text, ${PATTERN} $pattern) >> Array[String]`, split),
]);

export const SPLIT_WITH_SENSITIVE: Builtin = builtin('split', SPLIT.doc, [
  ...SPLIT.overloads,
  contextual(
    `(Sensitive[String] $text, ${PATTERN} $pattern) >> Sensitive[Array[String]]`,
    (call, { value }: Sensitive, pattern: Value) => new Sensitive(split(call, rubyToS(value), pattern)),
  ),
]);
