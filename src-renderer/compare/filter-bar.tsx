import { CheckCheck, EyeOff } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Group } from '../../src-shared/diff/groups';
import { IconButton, Picker, SearchField, type Choice } from '../ui';
import styles from './compare.module.css';
import { typesOf, type ChangeFilter } from './filtering';

interface FilterBarProps {
  groups: Group[];
  filter: ChangeFilter;
  onChange: (filter: ChangeFilter) => void;
  onReviewAll: () => void;
}

const choicesOf = (all: string, values: string[]): Choice[] => [
  { value: '', label: all },
  ...[...new Set(values)].sort().map((value) => ({ value, label: value })),
];

export function FilterBar({ groups, filter, onChange, onReviewAll }: FilterBarProps): ReactNode {
  const nodes = useMemo(
    () =>
      choicesOf(
        'All nodes',
        groups.flatMap((group) => group.nodes),
      ),
    [groups],
  );
  const types = useMemo(
    () =>
      choicesOf(
        'All types',
        groups.flatMap(({ finding }) => typesOf(finding)),
      ),
    [groups],
  );
  const set = (part: Partial<ChangeFilter>): void => onChange({ ...filter, ...part });
  return (
    <div className={styles.filters}>
      <SearchField label="Filter changes" value={filter.text} onChange={(text) => set({ text })} />
      <Picker
        label="Filter by node"
        variant="ghost"
        choices={nodes}
        value={filter.node}
        placeholder={filter.node}
        onChange={(node) => set({ node })}
      />
      <Picker
        label="Filter by type"
        variant="ghost"
        choices={types}
        value={filter.type}
        placeholder={filter.type}
        onChange={(type) => set({ type })}
      />
      <IconButton
        icon={EyeOff}
        label="Hide reviewed changes"
        pressed={filter.hidesReviewed}
        onClick={() => set({ hidesReviewed: !filter.hidesReviewed })}
      />
      <IconButton icon={CheckCheck} label="Mark all listed changes as reviewed" onClick={onReviewAll} />
    </div>
  );
}
