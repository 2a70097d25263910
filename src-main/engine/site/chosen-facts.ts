/** Facts that the user chose would take a snapshot's place. So an import sets them aside, until its snapshot is forgotten. */
import type { CodebaseSettings } from '../../../src-shared/settings';
import type { Store } from '../../storage/store';
import type { Codebase } from '../codebase';

const KEY = 'facts-set-aside';

const shelfOf = (codebase: Codebase): Store<string> => codebase.store('site');

/** Gives the choice, if there was one. */
export function setFactsAside(codebase: Codebase): string | undefined {
  const { facts } = codebase.store<CodebaseSettings>('settings').get('settings') ?? {};
  if (facts === undefined) return undefined;
  shelfOf(codebase).set(KEY, facts);
  codebase.updateSettings(({ facts: _setAside, ...others }) => others);
  return facts;
}

/** A choice that was made since then stays. */
export function restoreFacts(codebase: Codebase): void {
  const facts = shelfOf(codebase).get(KEY);
  if (facts === undefined) return;
  codebase.updateSettings((stored) => ({ facts, ...stored }));
  shelfOf(codebase).delete(KEY);
}
