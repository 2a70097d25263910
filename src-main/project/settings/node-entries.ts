import { FailureError } from '../../../src-shared/failure';
import { isNamePattern, type NodeSettings } from '../../../src-shared/settings';
import { nameMatcher } from '../../hiera';
import { matchRegex, PuppetError } from '../../values';
import { layeredNode } from '.';

function fits(pattern: string, name: string): boolean {
  try {
    return pattern.startsWith('/')
      ? !!matchRegex(pattern.slice(1, -1), name)
      : nameMatcher(pattern).test(name);
  } catch (error) {
    if (!(error instanceof PuppetError)) throw error;
    throw new FailureError(
      'bad-settings',
      `The pattern ${pattern} under 'nodes' cannot be used: ${error.message}`,
    );
  }
}

/** What a table of nodes says of one: each pattern that fits it, in order, and then its own entry. */
export function entriesFor(table: Record<string, NodeSettings> | undefined = {}, name: string): NodeSettings {
  const keys = Object.keys(table).filter((key) => isNamePattern(key) && fits(key, name));
  if (Object.hasOwn(table, name)) keys.push(name);
  return keys.map((key) => table[key] ?? {}).reduce(layeredNode, {});
}
