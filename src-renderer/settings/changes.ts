/** Changes to the user's own settings, from any panel. */
import type { SettingsChange } from '../../src-shared/api/settings';
import type { Json } from '../../src-shared/catalog';
import type { Lack } from '../../src-shared/diagnostic';
import { hieraStubKey, isObject, type CodebaseSettings, type NodeSettings } from '../../src-shared/settings';
import { call } from '../api';
import { useWorkbench } from '../store';
import { askForText, toastError } from '../ui';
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

/** Undefined takes the entry out. */
export function withEntry<Value>(
  table: Record<string, Value> | undefined,
  key: string,
  value: Value | undefined,
): Record<string, Value> {
  const { [key]: _old, ...rest } = table ?? {};
  return value === undefined ? rest : { ...table, [key]: value };
}

export function changeNode(
  name: string,
  make: (node: NodeSettings) => NodeSettings | undefined,
): Promise<void> {
  return update(({ nodes }) => ({ nodes: withEntry(nodes, name, make(nodes?.[name] ?? {})) }));
}

export type TableName = 'factOverrides' | 'factDefaults' | 'serverPaths' | 'stubs';

export const setEntry = (table: TableName, key: string, value: Json | undefined): Promise<void> =>
  update((own) => ({ [table]: withEntry<Json>(own[table], key, value) }));

export const setFact = (name: string, value: Json | undefined, node: string): Promise<void> =>
  changeNode(node, (own) => ({ ...own, factOverrides: withEntry(own.factOverrides, name, value) }));

export function withExtension(node: NodeSettings, name: string, value: Json | undefined): NodeSettings {
  const { extensions } = node.trusted ?? {};
  const changed = withEntry(isObject(extensions) ? extensions : {}, name, value);
  return { ...node, trusted: { ...node.trusted, extensions: changed } };
}

/** Gives some nodes a fact, or an extension of their certificates. */
export function setOnNodes(
  names: readonly string[],
  { kind, name }: Pick<Lack, 'kind' | 'name'>,
  value: Json,
): Promise<void> {
  const changed = (node: NodeSettings = {}): NodeSettings =>
    kind === 'extension'
      ? withExtension(node, name, value)
      : { ...node, factOverrides: withEntry(node.factOverrides, name, value) };
  return update(({ nodes }) => ({
    nodes: { ...nodes, ...Object.fromEntries(names.map((each) => [each, changed(nodes?.[each])])) },
  }));
}

/** Each gets the value that the code compares it with, or else a text that names it. */
export function stubWithText(lacks: readonly Lack[]): unknown {
  const made = lacks.map((lack) => [stubKeyOf(lack), lack.choices?.[0] ?? `<stub: ${lack.name}>`]);
  return update(({ stubs }) => ({ stubs: { ...Object.fromEntries(made), ...stubs } })).catch(toastError);
}

export const stubKeyOf = ({ kind, name }: Lack): string => (kind === 'key' ? hieraStubKey(name) : name);

export function askForFact(name: string, current: Json, node: string): Promise<unknown> {
  return askForText({
    title: `Set the fact ${name}`,
    label: `Value on ${node}`,
    action: 'Set',
    initial: valueText(current),
    hint: `${VALUE_HINT} null removes the fact.`,
    submit: (text) => setFact(name, parseValue(text), node),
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
