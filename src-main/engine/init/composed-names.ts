/** A class or template whose name is put together from facts. The files that there are tell what those must be. */
import { blameOfExpression, codeOnLines, valueIn } from '../../analysis/lacks';
import type { Problem } from '../../compiler/model';
import type { Parameter } from '../../language/ast';
import type { SyntaxNode } from '../../language';
import { PLATFORMS, platformsNamedIn, type Platform } from '../../project';
import { childOf, filesBelow } from '../../source';
import type { Change, Guess } from './guess';
import { isCalled, isPlatformFact, nearest } from './platforms';
import { placeOfVariable, platformGuesses, ranked, type Attempt } from './suspect-guesses';

const NAMES_TRIED = 2;

const escaped = (text: string): string => text.replace(/\W/g, '\\$&');

/** The module's classes and defines, or its files and templates. */
function namesIn({ code }: Attempt, module: string, isFile: boolean): string[] {
  const { tree, environment } = code.compilation;
  const path = environment.modules.find(module)?.path;
  const below = (name: string): string[] => {
    const folder = childOf(path ?? '', name);
    return path === undefined
      ? []
      : filesBelow(tree, folder).map((file) => module + file.slice(folder.length));
  };
  return isFile
    ? [...below('templates'), ...below('files')]
    : below('manifests').map((file) => file.replace(/\.pp$/, '').replaceAll('/', '::'));
}

/** The fact that a part of the name rests on, if it is one that may be guessed. */
function openFactBehind({ code, guessed, platform }: Attempt, part: SyntaxNode): string | undefined {
  const [only, ...others] = blameOfExpression(code, part).suspects;
  if (only?.kind !== 'fact' || others.length > 0) return undefined;
  const { name } = only;
  const isUnset = [name, `facts.${name}`].every((dotted) => valueIn(code.compilation, dotted) === null);
  const isOpen = isPlatformFact(name)
    ? platform
    : isUnset || Object.hasOwn(guessed.factOverrides ?? {}, name);
  return isOpen && !code.isSetAtTop(name) ? name : undefined;
}

/** A text's pieces, with those of the variables that are such texts themselves. */
function piecesOf(attempt: Attempt, node: SyntaxNode): (string | SyntaxNode)[] {
  if (node.kind === 'string') return [node.value];
  if (node.kind === 'interpolation') return node.parts.flatMap((part) => piecesOf(attempt, part));
  if (node.kind !== 'variable') return [node];
  const binding = attempt.code.compilation.history.reads.byVariable.get(node)?.at(-1)?.binding;
  if (binding?.name === 'module_name') return [String(binding.value)];
  const [origin] = binding?.inputs ?? [];
  const isDefault = origin?.origin === 'assignment' && origin.cause === 'parameter-default';
  const { span } = binding ?? {};
  const written = isDefault ? (span as Parameter).defaultValue : span && 'operator' in span && span.value;
  return written && written.kind === 'interpolation' ? piecesOf(attempt, written) : [node];
}

/** For each name that the text might make, the value of each open fact. */
function waysToMake(attempt: Attempt, text: SyntaxNode, isFile: boolean): Map<string, string>[] {
  const parts = piecesOf(attempt, text);
  const facts: string[] = [];
  const pattern = parts.map((part) => {
    if (typeof part === 'string') return escaped(part);
    const fact = openFactBehind(attempt, part);
    if (fact === undefined) return '.*';
    return facts.includes(fact) ? `\\k<f${facts.indexOf(fact)}>` : `(?<f${facts.push(fact) - 1}>[\\w.-]+)`;
  });
  const start = parts.map((part) => (typeof part === 'string' ? part : ' ')).join('');
  const [, module] = /^(?:::)?(\w+)(?:::|\/)/.exec(start) ?? [];
  if (module === undefined || facts.length === 0) return [];
  const whole = new RegExp(`^${pattern.join('').replace(/^\\:\\:/, '')}(?:\\.epp)?$`);
  return namesIn(attempt, module, isFile).flatMap((name) => {
    const { groups } = whole.exec(name) ?? {};
    return groups ? new Map(facts.map((fact, at) => [fact, groups[`f${at}`] ?? ''])) : [];
  });
}

/** The presets that agree with these facts, the nearest first. Undefined if the facts say nothing of a system. */
function platformsFor(way: ReadonlyMap<string, string>, current: Platform): Platform[] | undefined {
  const words = [...way].flatMap(([fact, word]) => (isPlatformFact(fact) ? word : []));
  const named = platformsNamedIn([...way.values()].join(' '));
  if (words.length === 0) return named.length > 0 ? nearest(named, current) : undefined;
  return nearest(PLATFORMS, current).filter((each) => words.every((word) => isCalled(each, word)));
}

export function composedNameGuesses(attempt: Attempt, error: Problem): Guess[] {
  const { code, platform } = attempt;
  if (!['unknown-class', 'unknown-type', 'unknown-file'].includes(error.code)) return [];
  const ways = codeOnLines(code.compilation, error.place).flatMap(({ node }) =>
    node.kind === 'interpolation' ? waysToMake(attempt, node, error.code === 'unknown-file') : [],
  );
  const byLabel = new Map(ways.toReversed().map((way) => [[...way.values()].join(' '), way]));
  const [fact = ''] = ways[0]?.keys() ?? [];
  const guesses = ranked(attempt, fact, [...byLabel.keys()]).flatMap((label) => {
    const way = byLabel.get(String(label)) ?? new Map<string, string>();
    const platforms = platform && platformsFor(way, platform);
    if (platforms?.length === 0) return [];
    const facts = [...way]
      .filter(([name]) => !isPlatformFact(name))
      .map(([name, value]): Change => ({ at: placeOfVariable(attempt, { kind: 'fact', name }), value }));
    const [move] =
      platforms && platforms[0] !== platform ? platformGuesses(attempt, platforms.slice(0, 1)) : [];
    const guess: Guess = { kind: move?.kind ?? 'value', changes: [...(move?.changes ?? []), ...facts] };
    return guess.changes.length > 0 ? [guess] : [];
  });
  // Staying on the platform comes first.
  return guesses
    .sort((a, b) => Number(a.kind === 'platform') - Number(b.kind === 'platform'))
    .slice(0, NAMES_TRIED);
}
