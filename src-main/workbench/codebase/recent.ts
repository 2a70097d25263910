import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { RecentCodebase } from '../../../src-shared/api/codebase';
import { attempt } from '../../storage/disk-errors';
import type { Home } from '../../storage/home';
import type { Store } from '../../storage/store';

const MAX_RECENT = 12;

const store = (home: Home): Store<{ root: string; openedAt: number }> => home.store('recent');

export function recentCodebases(home: Home): RecentCodebase[] {
  return store(home)
    .values()
    .sort((a, b) => b.openedAt - a.openedAt)
    .map(({ root, openedAt }) => ({ root, name: basename(root), openedAt, exists: existsSync(root) }));
}

export const forgetCodebase = (home: Home, root: string): void => store(home).delete(root);

/** A home that cannot be written must not keep a codebase from opening. */
export function rememberCodebase(home: Home, root: string): void {
  attempt(() => {
    store(home).set(root, { root, openedAt: Date.now() });
    for (const old of recentCodebases(home).slice(MAX_RECENT)) forgetCodebase(home, old.root);
  });
}
