import { childOf, isAbsolutePath, joinPath, type SourceTree } from '../source';
import { HieraError } from './error';

const MAX_ALTERNATIVES = 10_000;
const MAX_DEPTH = 32;

/** The files that Ruby's `Dir.glob` finds: alternatives in the order written, and each one's matches by name. */
export function expandGlob(tree: SourceTree, pattern: string): string[] {
  return expandBraces(pattern).flatMap((alternative) => {
    const parts = joinPath(alternative).split('/');
    const fixed = parts.findIndex((part) => /[*?[\\]/.test(part));
    if (fixed === -1) return tree.kind(parts.join('/')) === 'file' ? [parts.join('/')] : [];
    const start = parts.slice(0, fixed).join('/') || (isAbsolutePath(alternative) ? '/' : '');
    return matches(tree, start, parts.slice(fixed).map(matcherFor), 0);
  });
}

function expandBraces(pattern: string): string[] {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const alternatives = firstAlternatives(next);
    if (alternatives) pending.push(...alternatives.reverse());
    else expanded.push(next);
    if (expanded.length > MAX_ALTERNATIVES) {
      throw new HieraError('limit', `The glob '${pattern}' has more than ${MAX_ALTERNATIVES} alternatives`);
    }
  }
  return expanded;
}

function firstAlternatives(pattern: string): string[] | undefined {
  const open = pattern.indexOf('{');
  if (open === -1) return undefined;
  const choices: string[] = [];
  for (let at = open, start = open + 1, depth = 0; at < pattern.length; at++) {
    const char = pattern[at];
    if (depth === 1 && (char === ',' || char === '}')) {
      choices.push(pattern.slice(start, at));
      start = at + 1;
    }
    if (char === '{') depth++;
    if (char === '}' && --depth === 0)
      return choices.map((choice) => pattern.slice(0, open) + choice + pattern.slice(at + 1));
  }
  return undefined;
}

/** Whether a name fits a pattern, as Ruby's `File.fnmatch?` has it. */
export function nameMatcher(pattern: string): RegExp {
  const body = pattern.replace(/\*+|\[[!^]?[^\]]+\]|\\?[^]/g, (token) => {
    if (token.startsWith('*')) return '.*';
    if (token === '?') return '.';
    if (token.length > 2) return token.replace(/^\[!/, '[^');
    return token.slice(-1).replace(/[^\w]/, '\\$&');
  });
  try {
    return new RegExp(`^${pattern.startsWith('.') ? '' : '(?!\\.)'}${body}$`);
  } catch {
    return /(?!)/;
  }
}

type Matcher = RegExp | 'any-directories';

function matcherFor(part: string, index: number, parts: string[]): Matcher {
  if (part === '**' && index < parts.length - 1) return 'any-directories';
  return nameMatcher(part);
}

function matches(tree: SourceTree, directory: string, matchers: Matcher[], depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  const recursive = matchers[0] === 'any-directories';
  const [matcher, ...rest] = matchers.slice(matchers.findIndex((each) => each !== 'any-directories'));
  return (tree.list(directory) ?? []).flatMap(({ name, kind, isLinked }) => {
    const path = childOf(directory, name);
    const fits = matcher instanceof RegExp && matcher.test(name);
    if (kind === 'file') return fits && rest.length === 0 ? [path] : [];
    return [
      ...(fits && rest.length > 0 ? matches(tree, path, rest, depth + 1) : []),
      ...(recursive && !isLinked && !name.startsWith('.') ? matches(tree, path, matchers, depth + 1) : []),
    ];
  });
}
