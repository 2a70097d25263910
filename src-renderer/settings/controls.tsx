import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Json } from '../../src-shared/catalog';
import { askForText, IconButton, TextInput, toastError, Truncated } from '../ui';
import styles from './settings.module.css';
import { parseValue, VALUE_HINT, valueText } from './value-text';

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
  entries: Readonly<Record<string, Json>> | undefined;
  /** The user's own entries. The others come from catwalk.yaml or were detected, and can only be replaced. */
  own: Readonly<Record<string, Json>> | undefined;
  onSet: (name: string, value: Json | undefined) => Promise<unknown>;
}

export function TableSetting({
  title,
  hint,
  example,
  entries = {},
  own = {},
  onSet,
}: TableSettingProps): ReactNode {
  const [name, setName] = useState('');
  const [text, setText] = useState('');
  async function add(): Promise<void> {
    await onSet(name.trim(), parseValue(text));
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
      submit: (typed) => onSet(key, parseValue(typed)),
    });
  return (
    <Setting title={title} hint={hint}>
      {Object.entries(entries).map(([key, value]) => (
        <div key={key} className={styles.entry}>
          <Truncated title={key}>{key}</Truncated>
          <Truncated muted>{valueText(value)}</Truncated>
          <IconButton icon={Pencil} label={`Change ${key}`} onClick={() => edit(key, value)} />
          <IconButton
            icon={Trash2}
            label={`Remove ${key}`}
            disabled={!Object.hasOwn(own, key)}
            onClick={() => onSet(key, undefined).catch(toastError)}
          />
        </div>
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
