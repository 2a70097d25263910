import type { Json } from '../../../src-shared/catalog';
import { diffLines } from '../../../src-shared/diff/details';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { writeJson } from '../../../src-shared/json';
import { escapeRegExp, sameValue } from './values';

/** One difference, in the terms of octocatalog-diff's `--ignore`. */
export interface Candidate {
  type: string;
  /** Its title, and for a file its path. */
  titles: string[];
  /** Resource added, resource removed, value changed, or key or item added or removed. */
  sign: '+' | '-' | '~' | '!';
  /** Such as `['parameters', 'mode']`; empty for a whole resource. */
  path: string[];
  from?: Json;
  to?: Json;
}

export type IgnoreRule = (candidate: Candidate) => boolean;

type ValueTest = (from: Json | undefined, to: Json | undefined) => boolean;

const RULE = /^([^[]+)\[(.+?)\]((?:[-+~!]*(?:::|\w|\*).*|[-+~!]*))$/s;
const VALUE_TEST = /^(.+?)(=[-+~&s]?>)(.+)$/s;

/** Fails with `usage` if the rule is not well formed. */
export function parseIgnoreRule(text: string): IgnoreRule {
  const [, type, title, rest = ''] = RULE.exec(text) ?? [];
  if (type === undefined || title === undefined)
    throw badRule(text, 'write it as Type[title] or Type[title]::attribute');
  const [matchesType, matchesTitle] = [wildcard(type), wildcard(title)];
  const matchesRest = restTest(text, rest);
  return (candidate) =>
    matchesType(candidate.type) && candidate.titles.some(matchesTitle) && matchesRest(candidate);
}

const badRule = (text: string, advice: string): FailureError =>
  new FailureError('usage', `Cannot read the ignore rule '${text}': ${advice}.`);

/** `*` matches anything, and case does not count. */
function wildcard(pattern: string): (text: string) => boolean {
  const parts = pattern.split('*').map(escapeRegExp);
  const expression = new RegExp(`^${parts.join('.*')}$`, 'is');
  return (text) => expression.test(text);
}

function restTest(rule: string, rest: string): IgnoreRule {
  if (rest === '' || rest === '*') return () => true;
  if (/^[-+~!]+$/.test(rest)) return ({ sign }) => rest.includes(sign);
  const presence = /^[-+]/.exec(rest)?.[0];
  const [, attribute = rest.slice(presence?.length), operator, operand = ''] =
    VALUE_TEST.exec(rest.slice(presence?.length)) ?? [];
  const matchesValues = operator ? valueTest(rule, operator, operand) : (): boolean => true;
  const isAnchored = attribute.startsWith('::');
  const wanted = attribute.toLowerCase().split('::').filter(Boolean);
  return ({ path, from, to }) => {
    const startsAt = (start: number): boolean =>
      wanted.every((name, offset) => path[start + offset]?.toLowerCase() === name);
    const isPresenceRight = presence === undefined || (presence === '+' ? from : to) === undefined;
    return (
      (isAnchored ? startsAt(0) : path.some((_, start) => startsAt(start))) &&
      isPresenceRight &&
      matchesValues(from, to)
    );
  };
}

function valueTest(rule: string, operator: string, operand: string): ValueTest {
  if (operator === '=>') return (from, to) => from === operand || to === operand;
  if (operator === '=+>') return (_, to) => to === operand;
  if (operator === '=->') return (from) => from === operand;
  if (operator === '=s>') {
    if (operand !== '=') throw badRule(rule, 'the set comparison is written =s>=');
    const covers = (some: Json[], all: Json[]): boolean =>
      some.every((item) => all.some((other) => sameValue(item, other)));
    return (from, to) => Array.isArray(from) && Array.isArray(to) && covers(from, to) && covers(to, from);
  }
  const pattern = patternOf(rule, operand);
  const asLines = (value: Json | undefined): string =>
    value === undefined ? '' : `${typeof value === 'string' ? value.replace(/\n$/, '') : writeJson(value)}\n`;
  return (from, to) => {
    const changed = diffLines(asLines(from), asLines(to), 0).filter(({ sign }) => sign !== '@');
    const matches = changed.map(({ sign, text }) => pattern.test(sign + text.trimEnd()));
    return matches.includes(true) && (operator === '=~>' || !matches.includes(false));
  };
}

function patternOf(rule: string, source: string): RegExp {
  try {
    return new RegExp(source.replaceAll('\\A', '^').replace(/\\z/gi, '$'), 'i');
  } catch (error) {
    throw badRule(rule, messageOf(error));
  }
}
