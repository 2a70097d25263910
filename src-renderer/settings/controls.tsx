import { Pencil, Plus, Trash2 } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import type { Json } from '../../src-shared/catalog';
import { settingAt, isObject, type SettingPath } from '../../src-shared/settings';
import { useWorkbench } from '../store';
import { askForText, IconButton, TextInput, toastError, Truncated } from '../ui';
import { removeAt, setAt } from './changes';
import styles from './settings.module.css';
import { parseValue, VALUE_HINT, valueText } from './value-text';

/** Says what is wrong with a setting, if anything is. */
export function Fault({ at }: { at: SettingPath }): ReactNode {
  const fault = useWorkbench(({ settings }) => settings?.faults[at.join('.')]);
  return (
    fault && (
      <p role="alert" className={styles.fault}>
        {fault}
      </p>
    )
  );
}

export function Setting({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={title} className={styles.setting}>
      <div>
        <h3>{title}</h3>
        {hint && <p className={styles.hint}>{hint}</p>}
      </div>
      <div className={styles.control}>{children}</div>
    </div>
  );
}

interface TextSettingProps<Value> {
  name: string;
  title: string;
  hint?: ReactNode;
  value: Value | undefined;
  /** What applies while it is empty. */
  detected?: string;
  /** Null when it was emptied. */
  onChange: (value: Value | null) => unknown;
}

/** Saved on Enter, or on leaving the field. */
export function TextSetting({
  name,
  title,
  hint,
  value = '',
  detected,
  onChange,
}: TextSettingProps<string>): ReactNode {
  const [draft, setDraft] = useState({ of: value, text: value });
  const text = draft.of === value ? draft.text : value;
  const save = (): unknown => text.trim() !== value && onChange(text.trim() || null);
  return (
    <Setting title={title} hint={hint}>
      <TextInput
        label={title}
        placeholder={detected}
        value={text}
        onChange={(typed) => setDraft({ of: value, text: typed })}
        onBlur={save}
        onKeyDown={({ key }) => key === 'Enter' && save()}
      />
      <Fault at={[name]} />
    </Setting>
  );
}

export function ListSetting({ value, onChange, ...rest }: TextSettingProps<string[]>): ReactNode {
  const split = (text: string | null): string[] | null =>
    text
      ?.split(',')
      .map((item) => item.trim())
      .filter(Boolean) ?? null;
  return <TextSetting {...rest} value={value?.join(', ')} onChange={(text) => onChange(split(text))} />;
}

interface TableSettingProps {
  title: string;
  hint?: ReactNode;
  /** An example of a name, and of a value. */
  example: [name: string, value: string];
  at: SettingPath;
  /** With those that no setting gives, which can only be replaced. */
  entries?: Readonly<Record<string, Json>> | undefined;
  read?: (text: string) => Json;
}

export function TableSetting({
  title,
  hint,
  example,
  at,
  entries,
  read = parseValue,
}: TableSettingProps): ReactNode {
  const table = useWorkbench(({ settings }) => settings && settingAt(settings.effective, at));
  const given = isObject(table) ? table : {};
  const set = async (key: string, typed: string): Promise<void> => setAt([[...at, key]], read(typed));
  const [name, setName] = useState('');
  const [text, setText] = useState('');
  async function add(): Promise<void> {
    await set(name.trim(), text);
    setName('');
    setText('');
  }
  const edit = (key: string, value: Json): unknown =>
    askForText({
      title,
      label: key,
      action: 'Set',
      initial: valueText(value),
      hint: VALUE_HINT,
      submit: (typed) => set(key, typed),
    });
  return (
    <Setting title={title} hint={hint}>
      {Object.entries(entries ?? given).map(([key, value]) => (
        <Fragment key={key}>
          <div className={styles.entry}>
            <Truncated title={key}>{key}</Truncated>
            <Truncated muted>{valueText(value)}</Truncated>
            <IconButton icon={Pencil} label={`Change ${key}`} onClick={() => edit(key, value)} />
            <IconButton
              icon={Trash2}
              label={`Remove ${key}`}
              disabled={!Object.hasOwn(given, key)}
              onClick={() => removeAt([...at, key]).catch(toastError)}
            />
          </div>
          <Fault at={[...at, key]} />
        </Fragment>
      ))}
      <form
        className={styles.line}
        onSubmit={(event) => {
          event.preventDefault();
          add().catch(toastError);
        }}
      >
        <TextInput label="Name" placeholder={`e.g. ${example[0]}`} value={name} onChange={setName} />
        <TextInput label="Value" placeholder={`e.g. ${example[1]}`} value={text} onChange={setText} />
        <IconButton type="submit" icon={Plus} label="Add" disabled={name.trim() === ''} />
      </form>
    </Setting>
  );
}
