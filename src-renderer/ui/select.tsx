import { Check } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Select as AriaSelect, ListBox, ListBoxItem } from 'react-aria-components';
import { ChoiceList, type Choice } from './choice-list';
import { fuzzyFilter } from '../../src-shared/fuzzy';
import { ItemText } from './menu';
import styles from './menu.module.css';
import { closePopovers, Popover, PopoverButton, TriggerButton, type TriggerProps } from './popover';

interface SelectProps<Value> extends Omit<TriggerProps, 'children'> {
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** Shown while the value is none of the choices. */
  placeholder?: string;
}

function triggerOf<Value>(props: SelectProps<Value>): TriggerProps {
  const { label, choices, value, placeholder, variant, icon, className, disabled, title } = props;
  const shown = choices.find((choice) => choice.value === value)?.label ?? placeholder ?? label;
  return { label: `${label}: ${shown}`, children: shown, variant, icon, className, disabled, title };
}

/** One of a few. */
export function Select<Value>(props: SelectProps<Value>): ReactNode {
  const { label, choices, value, onChange, disabled } = props;
  const chosen = choices.findIndex((choice) => choice.value === value);
  const trigger = triggerOf(props);
  return (
    <AriaSelect
      aria-label={trigger.label}
      isDisabled={disabled}
      className={styles.select}
      value={chosen < 0 ? null : chosen}
      onChange={(index) => {
        const choice = choices[Number(index ?? -1)];
        if (choice) onChange(choice.value);
      }}
    >
      <TriggerButton {...trigger} />
      <Popover label={label}>
        <ListBox className={styles.menu}>
          {choices.map(({ label, detail }, index) => (
            <ListBoxItem key={index} id={index} textValue={label} className={styles.item}>
              <ItemText label={label} hint={detail} icon={index === chosen ? Check : undefined} />
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}

interface PickerProps<Value> extends SelectProps<Value> {
  /** Offers what was typed as a last choice, such as a commit that no list holds. */
  typedChoice?: (text: string) => Choice<Value>;
}

/** One of many, with a filter. */
export function Picker<Value>(props: PickerProps<Value>): ReactNode {
  return <PopoverButton {...triggerOf(props)} content={<PickerList {...props} />} />;
}

function PickerList<Value>({ label, choices, value, onChange, typedChoice }: PickerProps<Value>): ReactNode {
  const [query, setQuery] = useState('');
  const matches = useMemo(() => fuzzyFilter(choices, query, (choice) => choice.label), [choices, query]);
  const typed = query.trim();
  const offersTyped = typedChoice && typed && !matches.some((choice) => choice.label === typed);
  return (
    <ChoiceList
      label={label}
      placeholder="Type to filter"
      choices={offersTyped ? [...matches, typedChoice(typed)] : matches}
      current={value}
      query={query}
      onQuery={setQuery}
      onPick={(picked) => {
        closePopovers();
        onChange(picked);
      }}
    />
  );
}
