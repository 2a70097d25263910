/** Keeps the patterns of `lookup_options` covering the Hiera keys that a rename changes. */
import { textOf, type Span } from '../../language';
import { matchRegex, PuppetError, PuppetRegexp } from '../../values';
import { lookupOptionKeys } from './mentions/data';
import type { Subject } from './rename-cautions';
import { parametersOf } from './scopes';
import type { Workspace } from './workspace';

export interface TextChange {
  readonly span: Span;
  readonly text: string;
}

interface RenamedKey {
  readonly from: string;
  readonly to: string;
}

function renamedKeys({ definition, noun, name }: Subject, newName: string): RenamedKey[] {
  if (definition?.kind !== 'class') return [];
  if (noun === 'parameter')
    return [{ from: `${definition.name}::${name}`, to: `${definition.name}::${newName}` }];
  return (noun === 'class' ? parametersOf(definition) : []).map(({ name: { text } }) => ({
    from: `${name}::${text}`,
    to: `${newName}::${text}`,
  }));
}

/** A pattern that Ruby refuses covers nothing. */
function covered(pattern: string, keys: readonly string[]): boolean[] {
  try {
    const regexp = new PuppetRegexp(pattern);
    return keys.map((key) => !!matchRegex(regexp, key));
  } catch (error) {
    if (error instanceof PuppetError) return keys.map(() => false);
    throw error;
  }
}

/** Every key that data sets or code looks up by name. */
function knownKeys(workspace: Workspace): string[] {
  const mentions = workspace.paths().flatMap((path) => workspace.file(path)?.mentions ?? []);
  return [...new Set(mentions.flatMap(({ target }) => (target.kind === 'key' ? target.name : [])))];
}

/**
 * The name is replaced inside a pattern where that leaves every other key's cover as it was. Otherwise the new keys
 * are added as alternatives. `captures` are the patterns that cover a new key and did not cover the old one.
 */
export function patternChanges(
  workspace: Workspace,
  subject: Subject,
  newName: string,
): { changes: TextChange[]; captures: Span[] } {
  const keys = renamedKeys(subject, newName);
  const [oldKeys, newKeys] = [keys.map(({ from }) => from), keys.map(({ to }) => to)];
  const patterns = (keys.length > 0 ? workspace.filesWith('lookup_options') : [])
    .flatMap(({ language, source }) => (language === 'data' ? lookupOptionKeys(source) : []))
    .filter(({ name }) => name.startsWith('^'));
  const renamed = (text: string): string => text.replace(new RegExp(`\\b${subject.name}\\b`, 'g'), newName);
  const changes: TextChange[] = [];
  const captures: Span[] = [];
  let others: string[] | undefined;

  for (const { name: pattern, span } of patterns) {
    const [before, after] = [covered(pattern, oldKeys), covered(pattern, newKeys)];
    if (after.some((covers, index) => covers && !before[index])) captures.push(span);
    const lost = newKeys.filter((_, index) => before[index] && !after[index]);
    if (lost.length === 0) continue;
    others ??= knownKeys(workspace).filter((key) => !oldKeys.includes(key));
    const wanted = [...before, ...covered(pattern, others)];
    const isSameCover = covered(renamed(pattern), [...newKeys, ...others]).every(
      (covers, index) => covers === wanted[index],
    );
    const written = textOf(span);
    changes.push({
      span,
      text: isSameCover ? renamed(written) : [written, ...lost.map((key) => `^${key}$`)].join('|'),
    });
  }
  return { changes, captures };
}
