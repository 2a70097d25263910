/** Controls that show and change one of the codebase's settings, given its name. */
import type { ReactNode } from 'react';
import type { CodebaseSettings } from '../../src-shared/settings';
import { useWorkbench } from '../store';
import { Switch } from '../ui';
import { change } from './changes';
import { ListSetting, Setting, TextSetting } from './controls';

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
  return (
    <TextSetting {...words} name={name} value={own} detected={effective ?? detected} onChange={onChange} />
  );
}

export function BoundList({ name, ...rest }: Bound<string[]> & { detected?: string }): ReactNode {
  const { effective } = useSetting(name);
  return (
    <ListSetting {...rest} name={name} value={effective} onChange={(list) => change({ [name]: list })} />
  );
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
