/** Controls that show and change one of the codebase's settings, given its name. */
import type { ReactNode } from 'react';
import type { Json } from '../../src-shared/catalog';
import type { CodebaseSettings, JsonObject } from '../../src-shared/settings';
import { useWorkbench } from '../store';
import { Switch } from '../ui';
import { change, setEntry, type TableName } from './changes';
import { ListSetting, Setting, TableSetting, TextSetting } from './controls';

type NameOf<Value> = {
  [Name in keyof CodebaseSettings]-?: NonNullable<CodebaseSettings[Name]> extends Value ? Name : never;
}[keyof CodebaseSettings];

interface Bound<Value> {
  name: NameOf<Value>;
  title: string;
  hint: string;
}

function useSetting<Name extends keyof CodebaseSettings>(
  name: Name,
): Record<'own' | 'effective', CodebaseSettings[Name] | undefined> {
  const settings = useWorkbench((state) => state.settings);
  return { own: settings?.own[name], effective: settings?.effective[name] };
}

/** Empty, it shows what applies instead: the team's value, or else `detected`. */
export function BoundText({ name, detected, ...words }: Bound<string> & { detected?: string }): ReactNode {
  const { own, effective } = useSetting(name);
  const onChange = (text: string | null): unknown => change({ [name]: text });
  return <TextSetting {...words} value={own} detected={effective ?? detected} onChange={onChange} />;
}

export function BoundList({ name, ...rest }: Bound<string[]> & { detected?: string }): ReactNode {
  const { effective } = useSetting(name);
  return <ListSetting {...rest} value={effective} onChange={(list) => change({ [name]: list })} />;
}

export function BoundSwitch(props: Bound<boolean> & { label: string; detected?: boolean }): ReactNode {
  const { name, label, detected = false, ...words } = props;
  const { effective = detected } = useSetting(name);
  return (
    <Setting {...words}>
      <Switch label={label} checked={effective} onChange={(isOn) => change({ [name]: isOn })} />
    </Setting>
  );
}

interface TableProps extends Omit<Bound<JsonObject>, 'name'> {
  name: TableName;
  example: [name: string, value: string];
  /** With what was detected, if anything is. */
  entries?: JsonObject;
}

export function BoundTable({ name, entries, ...rest }: TableProps): ReactNode {
  const { own, effective } = useSetting(name);
  const onSet = (key: string, value: Json | undefined): Promise<void> => setEntry(name, key, value);
  return <TableSetting {...rest} entries={entries ?? effective} own={own} onSet={onSet} />;
}
