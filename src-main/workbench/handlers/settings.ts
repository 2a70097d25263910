import { statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { settingsRequests, SettingsChange } from '../../../src-shared/api/settings';
import { FailureError } from '../../../src-shared/failure';
import { writeJson } from '../../../src-shared/json';
import { type CodebaseSettings } from '../../../src-shared/settings';
import { codebaseSettingsSchema } from '../../../src-shared/settings-schema';
import type { Codebase, SharingPlan } from '../../engine';
import { leavesRoot, realPathOf, withSlashes } from '../../source';
import { writeAtomically } from '../../storage/atomic-write';
import { attempt } from '../../storage/disk-errors';
import { writePlanned } from '../files/write-planned';
import type { PageHandlers } from './handler';
import { digestOf } from '../../storage/store';
import { withoutTilde } from '../typed-paths';

function changed(stored: CodebaseSettings, change: SettingsChange): CodebaseSettings {
  const entries = Object.entries({ ...stored, ...change }).filter(([, value]) => value !== null);
  const result = codebaseSettingsSchema.safeParse(Object.fromEntries(entries));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new FailureError(
    'bad-settings',
    `The setting ${issue?.path.join('.')} cannot be used: ${issue?.message}.`,
  );
}

async function planSharing(codebase: Codebase, copyFacts = false): Promise<SharingPlan> {
  const importFolder = codebase.store('facts').folder;
  return codebase.run('settings/planSharing', {
    ...(await codebase.plainSnapshot()),
    importFolder,
    copyFacts,
  });
}

const OWNER_ONLY = 0o600;

export const settingsHandlers: PageHandlers<typeof settingsRequests> = {
  'settings/read': async (_, { codebase, signal }) =>
    codebase.run('settings/describeSettings', await codebase.plainSnapshot(), { signal }),

  'settings/update': ({ change }, { codebase }) => {
    codebase.updateSettings((stored) => changed(stored, change));
    return null;
  },

  'settings/locate': ({ folder, copy }, { codebase }) => {
    const given = resolve(codebase.root, withoutTilde(copy));
    if (!attempt(() => statSync(given).isDirectory()))
      throw new FailureError('no-such-folder', `There is no folder ${given}.`);
    const real = realPathOf(given);
    const inside = withSlashes(relative(codebase.root, real));
    codebase.updateSettings(({ serverPaths, allowRead = [], ...rest }) => ({
      ...rest,
      serverPaths: { ...serverPaths, [folder]: leavesRoot(inside) ? withSlashes(real) : inside },
      allowRead: leavesRoot(inside) ? [...new Set([...allowRead, real])] : allowRead,
    }));
    return null;
  },

  'settings/team-file': async ({ copyFacts }, { codebase }) => {
    const { files, ...teamFile } = await planSharing(codebase, copyFacts);
    return teamFile;
  },

  'settings/save-team-file': async ({ copyFacts }, { codebase }) =>
    writePlanned(codebase, (await planSharing(codebase, copyFacts)).files),

  'settings/unshare': async ({ setting }, { codebase }) =>
    writePlanned(
      codebase,
      await codebase.run('settings/planRemoval', { ...(await codebase.plainSnapshot()), setting }),
    ),

  'settings/classes': async (_, { codebase, signal }) =>
    codebase.run('settings/classNames', await codebase.plainSnapshot(), { signal }),

  'facts/read': async ({ node }, { codebase, signal }) =>
    codebase.run('settings/nodeFacts', { ...(await codebase.plainSnapshot()), node }, { signal }),

  'facts/import': async (file, { codebase }) => {
    const sets = await codebase.run('settings/parseFacts', file);
    const copies = sets.map(({ name, facts, trusted }) => {
      const text = writeJson({ certname: name, facts, trusted });
      const path = join(codebase.store('facts').folder, `${digestOf(text)}.json`);
      writeAtomically(path, text, OWNER_ONLY);
      return { name, path };
    });
    codebase.updateSettings(({ nodes, ...rest }) => {
      const imported = copies.map(({ name, path }) => [
        name,
        { ...nodes?.[name], facts: path, hidden: undefined },
      ]);
      return { ...rest, nodes: { ...nodes, ...Object.fromEntries(imported) } };
    });
    return { nodes: sets.map(({ name }) => name) };
  },
};
