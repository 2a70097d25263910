import type { LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { fuzzyFilter, IconButton, Popover, type Choice } from '../ui';
import { ChoiceList } from '../ui/choice-list';
import type { Anchor } from '../ui/popover';

interface ChoiceProps<Value> {
  label: string;
  /** Called only while the list is open. */
  listChoices: () => Choice<Value>[];
  onPick: (value: Value) => void;
}

/** A list to filter and pick from, hung on a button or a point. */
export function ChoicePopover<Value>({
  label,
  listChoices,
  onPick,
  anchor,
  onClose,
}: ChoiceProps<Value> & { anchor: Anchor; onClose: () => void }): ReactNode {
  const [choices] = useState(listChoices);
  const [query, setQuery] = useState('');
  const matches = useMemo(
    () => fuzzyFilter(choices, query, ({ label, detail = '' }) => `${label} ${detail}`),
    [choices, query],
  );
  const pick = (value: Value): void => {
    onClose();
    onPick(value);
  };
  return (
    <Popover anchor={anchor} onClose={onClose}>
      <ChoiceList label={label} choices={matches} query={query} onQuery={setQuery} onPick={pick} />
    </Popover>
  );
}

export function ChoiceButton<Value>({
  icon,
  ...props
}: ChoiceProps<Value> & { icon: LucideIcon }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <IconButton
        icon={icon}
        label={props.label}
        aria-haspopup="listbox"
        aria-expanded={anchor !== undefined}
        onClick={(event) => setAnchor(anchor ? undefined : event.currentTarget)}
      />
      {anchor && <ChoicePopover {...props} anchor={anchor} onClose={() => setAnchor(undefined)} />}
    </>
  );
}
