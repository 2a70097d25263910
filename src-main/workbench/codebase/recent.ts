import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { RecentCodebase } from '../../../src-shared/api/codebase';
import { attempt } from '../../storage/disk-errors';
import { homePath } from '../../storage/home';
import { Store } from '../../storage/store';

const MAX_RECENT = 12;

const store = (): Store<{ root: string; openedAt: number }> => new Store(homePath('recent'));

export function recentCodebases(): RecentCodebase[] {
  return store()
    .values()
    .sort((a, b) => b.openedAt - a.openedAt)
    .map(({ root, openedAt }) => ({ root, name: basename(root), openedAt, exists: existsSync(root) }));
}

export const forgetCodebase = (root: string): void => store().delete(root);

/** A home that cannot be written must not keep a codebase from opening. */
export function rememberCodebase(root: string): void {
  attempt(() => {
    store().set(root, { root, openedAt: Date.now() });
    for (const old of recentCodebases().slice(MAX_RECENT)) forgetCodebase(old.root);
  });
}
