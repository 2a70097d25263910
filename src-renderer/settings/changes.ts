/** Changes to the user's own settings, from any panel. */
import type { SettingsChange } from '../../src-shared/api/settings';
import type { Json } from '../../src-shared/catalog';
import type { Lack } from '../../src-shared/diagnostic';
import {
  hieraStubKey,
  settingAt,
  TEAM_SETTINGS_FILE,
  withSetting,
  type SettingPath,
  type CodebaseSettings,
  type NodeSettings,
} from '../../src-shared/settings';
import { call } from '../api';
import { useWorkbench } from '../store';
import { askForText, askToConfirm, toastError } from '../ui';
import { parseValue, VALUE_HINT, valueText } from './value-text';

/** Asked for afresh, since the store's copy may not have caught up with the last change. */
async function update(make: (own: CodebaseSettings) => SettingsChange): Promise<void> {
  const { own } = await call('settings/read', {});
  await call('settings/update', { change: make(own) });
}

export const change = (settings: SettingsChange): unknown =>
  call('settings/update', { change: settings }).catch(toastError);

export const allowFolders = (folders: readonly string[]): unknown =>
  update(({ allowRead = [] }) => ({ allowRead: [...allowRead, ...folders] })).catch(toastError);

export const locateFolder = (folder: string, copy: string): Promise<unknown> =>
  call('settings/locate', { folder, copy });

export function doWithoutModules(names: readonly string[]): unknown {
  const known = useWorkbench.getState().settings?.effective.absentModules ?? [];
  return change({ absentModules: [...new Set([...known, ...names])] });
}

export function changeNode(name: string, make: (node: NodeSettings) => NodeSettings): Promise<void> {
  return update(({ nodes }) => ({ nodes: { ...nodes, [name]: make(nodes?.[name] ?? {}) } }));
}

/** Gives each of these the same value. Undefined takes the user's own out. */
export function setAt(paths: readonly SettingPath[], value: Json | undefined): Promise<void> {
  return update((own) => {
    const changed = paths.reduce((settings, path) => withSetting(settings, path, value), own);
    return Object.fromEntries(paths.map(([name = '']) => [name, settingAt(changed, [name]) ?? null]));
  });
}

/** Takes out the entry that applies. One that catwalk.yaml has too would stay in force, so it goes there as well. */
export async function removeAt(path: SettingPath): Promise<void> {
  const { team, effective } = await call('settings/read', {});
  const shared = settingAt(team, path);
  if (shared !== undefined && valueText(shared) === valueText(settingAt(effective, path))) {
    const isWanted = await askToConfirm({
      title: `Remove ${path.at(-1)} from ${TEAM_SETTINGS_FILE}?`,
      message: 'It is shared with your team. The rest of the file stays as it is.',
      action: 'Remove',
    });
    if (!isWanted) return;
    await call('settings/unshare', { setting: [...path] });
  }
  await setAt([path], undefined);
}

export const setEntry = (table: TableName, key: string, value: Json | undefined): Promise<void> =>
  setAt([[table, key]], value);

export type TableName = 'factOverrides' | 'factDefaults' | 'serverPaths' | 'stubs';

/** Gives some nodes a fact, or an extension of their certificates. */
export function setOnNodes(
  nodes: readonly string[],
  { kind, name }: Pick<Lack, 'kind' | 'name'>,
  value: Json,
): Promise<void> {
  const table = kind === 'extension' ? ['trusted', 'extensions'] : ['factOverrides'];
  return setAt(
    nodes.map((node) => ['nodes', node, ...table, name]),
    value,
  );
}

export const stubKeyOf = ({ kind, name }: Lack): string => (kind === 'key' ? hieraStubKey(name) : name);

export function askForFact(name: string, current: Json, node: string): Promise<unknown> {
  return askForText({
    title: `Set the fact ${name}`,
    label: `Value on ${node}`,
    action: 'Set',
    initial: valueText(current),
    hint: `${VALUE_HINT} null removes the fact.`,
    submit: (text) => setOnNodes([node], { kind: 'fact', name }, parseValue(text)),
  });
}

export function askForStub(key: string, suggested?: string): Promise<unknown> {
  return askForText({
    title: 'Give a stub value',
    label: key,
    action: 'Use this value',
    initial: valueText(useWorkbench.getState().settings?.effective.stubs?.[key] ?? suggested),
    hint: `${VALUE_HINT} It stands for the real answer on every node.`,
    submit: (text) => setEntry('stubs', key, parseValue(text)),
  });
}
