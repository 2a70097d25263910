import type { ReactNode } from 'react';
import type { NodeDiff } from '../../src-shared/diff/change';
import type { FileEffect } from '../../src-shared/diff/groups';
import { Badge, baseName, folderOf, Spacer, Truncated, VirtualList } from '../ui';
import styles from './compare.module.css';
import { ChangeMark, StatusBadge, VerdictBadge } from './marks';

interface ListProps<Item> {
  items: Item[];
  selected: string | undefined;
  onSelect: (key: string) => void;
}

export function FileList({ items, selected, onSelect }: ListProps<FileEffect>): ReactNode {
  return (
    <VirtualList
      label="Edited files"
      items={items}
      keyOf={({ file }) => file}
      rowHeight={28}
      selectedKey={selected}
      selectsOnMove
      onSelect={({ file }) => onSelect(file)}
      titleOf={({ file, kind, reason = '' }) => `${file}: ${kind}. ${reason}`.trim()}
      renderItem={(effect) => (
        <span className={styles.row}>
          <ChangeMark kind={effect.kind} />
          <Truncated>{baseName(effect.file)}</Truncated>
          <Truncated muted className={styles.aside}>
            {folderOf(effect.file)}
          </Truncated>
          <Spacer />
          <VerdictBadge effect={effect} />
        </span>
      )}
    />
  );
}

export function NodeList({ items, selected, onSelect }: ListProps<NodeDiff>): ReactNode {
  return (
    <VirtualList
      label="Compared nodes"
      items={items}
      keyOf={({ node }) => node}
      rowHeight={28}
      selectedKey={selected}
      selectsOnMove
      onSelect={({ node }) => onSelect(node)}
      renderItem={({ node, status, incomplete }) => (
        <span className={styles.row}>
          <Truncated>{node}</Truncated>
          <Spacer />
          {incomplete && <Badge tone="warning">incomplete</Badge>}
          <StatusBadge status={status} />
        </span>
      )}
    />
  );
}
