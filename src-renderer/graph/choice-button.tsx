import type { LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { fuzzyFilter, PopoverButton, type Choice } from '../ui';
import { ChoiceList } from '../ui/choice-list';
import { closePopovers, Popover, type Anchor } from '../ui/popover';

interface ChoiceProps<Value> {
  label: string;
  /** Called only while the list is open. */
  listChoices: () => Choice<Value>[];
  onPick: (value: Value) => void;
}

function Choices<Value>({ label, listChoices, onPick }: ChoiceProps<Value>): ReactNode {
  const [choices] = useState(listChoices);
  const [query, setQuery] = useState('');
  const matches = useMemo(
    () => fuzzyFilter(choices, query, ({ label, detail = '' }) => `${label} ${detail}`),
    [choices, query],
  );
  const pick = (value: Value): void => {
    closePopovers();
    onPick(value);
  };
  return <ChoiceList label={label} choices={matches} query={query} onQuery={setQuery} onPick={pick} />;
}

/** A list to filter and pick from, hung on an element or a point. */
export function ChoicePopover<Value>({
  anchor,
  onClose,
  ...props
}: ChoiceProps<Value> & { anchor: Anchor; onClose: () => void }): ReactNode {
  return (
    <Popover label={props.label} anchor={anchor} onClose={onClose}>
      <Choices {...props} />
    </Popover>
  );
}

export function ChoiceButton<Value>({
  icon,
  ...props
}: ChoiceProps<Value> & { icon: LucideIcon }): ReactNode {
  return <PopoverButton icon={icon} label={props.label} content={<Choices {...props} />} />;
}
