import { ChevronDown } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { ChoiceList, type Choice } from './choice-list';
import { fuzzyFilter } from './fuzzy';
import { MenuButton } from './menu';
import { Truncated } from './panel';
import { Popover } from './popover';

interface SelectProps<Value> extends Pick<
  ButtonProps,
  'variant' | 'icon' | 'className' | 'disabled' | 'title'
> {
  label: string;
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** Shown while the value is none of the choices. */
  placeholder?: string;
}

const shownText = <Value,>({ choices, value, placeholder, label }: SelectProps<Value>): string =>
  choices.find((choice) => choice.value === value)?.label ?? placeholder ?? label;

/** One of a few. */
export function Select<Value>(props: SelectProps<Value>): ReactNode {
  const { label, choices, value, onChange, placeholder, ...button } = props;
  const items = choices.map((choice) => ({
    label: choice.label,
    hint: choice.detail,
    checked: choice.value === value,
    run: () => onChange(choice.value),
  }));
  return (
    <MenuButton {...button} label={`${label}: ${shownText(props)}`} items={items}>
      {shownText(props)}
    </MenuButton>
  );
}

interface PickerProps<Value> extends SelectProps<Value> {
  /** Offers what was typed as a last choice, such as a commit that no list holds. */
  typedChoice?: (text: string) => Choice<Value>;
}

/** One of many, with a filter. */
export function Picker<Value>(props: PickerProps<Value>): ReactNode {
  const { label, choices, value, onChange, placeholder, typedChoice, ...button } = props;
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [query, setQuery] = useState('');
  const matches = useMemo(() => fuzzyFilter(choices, query, (choice) => choice.label), [choices, query]);
  const typed = query.trim();
  const offersTyped = typedChoice && typed && !matches.some((choice) => choice.label === typed);

  function close(): void {
    setAnchor(undefined);
    setQuery('');
  }

  return (
    <>
      <Button
        {...button}
        aria-label={`${label}: ${shownText(props)}`}
        aria-haspopup="listbox"
        aria-expanded={anchor !== undefined}
        onClick={(event) => (anchor ? close() : setAnchor(event.currentTarget))}
      >
        <Truncated>{shownText(props)}</Truncated>
        <ChevronDown size={12} />
      </Button>
      {anchor && (
        <Popover anchor={anchor} onClose={close}>
          <ChoiceList
            label={label}
            placeholder="Type to filter"
            choices={offersTyped ? [...matches, typedChoice(typed)] : matches}
            current={value}
            query={query}
            onQuery={setQuery}
            onPick={(picked) => {
              close();
              onChange(picked);
            }}
          />
        </Popover>
      )}
    </>
  );
}
