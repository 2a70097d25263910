import { Check } from 'lucide-react';
import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { groupBy } from '../../src-shared/collections';
import type { Section } from '../../src-shared/diff/change';
import type { Group } from '../../src-shared/diff/groups';
import { describe, SECTION_TITLES } from '../../src-shared/diff/wording';
import { Badge, countOf, Spacer, Tree, Truncated } from '../ui';
import styles from './compare.module.css';
import { useComparison } from './comparison-store';
import { FindingMark } from './marks';
import { isReviewed } from './reviews';

type Row = { key: string; section: Section; group?: Group; members?: Row[] };

const LONG_SUBJECT = 36;

interface ChangeListProps {
  groups: Group[];
  selected: string | undefined;
  onSelect: (key: string) => void;
  onReview: (group: Group) => void;
}

export function ChangeList({ groups, selected, onSelect, onReview }: ChangeListProps): ReactNode {
  const reviewed = useComparison((state) => state.reviewed);
  const [toggled, setToggled] = useState<Partial<Record<Section, boolean>>>({});
  const sections = useMemo(() => groupBy(groups, ({ finding }) => finding.section), [groups]);
  const holdsSelection = (section: Section): boolean =>
    sections.get(section)?.some(({ key }) => key === selected) ?? false;
  const isOpen = (section: Section): boolean =>
    toggled[section] ?? (section !== 'bookkeeping' || holdsSelection(section));
  const roots = [...sections].map(([section, members]): Row => ({
    key: section,
    section,
    members: members.map((group) => ({ key: group.key, section, group })),
  }));

  /** The nearest change that is shown, below a row or above it. */
  function changeBeside({ key }: Row, step: 1 | -1): Row | undefined {
    const rows = roots.flatMap((root) => [root, ...((isOpen(root.section) && root.members) || [])]);
    if (step < 0) rows.reverse();
    return rows.slice(rows.findIndex((row) => row.key === key) + 1).find(({ group }) => group);
  }

  function onItemKey(event: KeyboardEvent, row: Row, moveTo: (row: Row) => void): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'j' || event.key === 'k') {
      const next = changeBeside(row, event.key === 'j' ? 1 : -1);
      if (next) moveTo(next);
    } else if (row.group && (event.key === 'r' || event.key === ' ')) onReview(row.group);
    else return;
    event.preventDefault();
  }

  function renderRow({ section, group, members }: Row): ReactNode {
    if (group) return <GroupRow group={group} isMarked={isReviewed(group, reviewed)} />;
    return (
      <span className={styles.heading}>
        {SECTION_TITLES[section]} <Badge>{members?.length}</Badge>
      </span>
    );
  }

  return (
    <Tree
      label="Changes"
      roots={roots}
      keyOf={({ key }) => key}
      titleOf={({ group }) => group?.summary}
      childrenOf={({ members }) => members}
      isOpen={({ section }) => isOpen(section)}
      onToggle={({ section }, open) => setToggled({ ...toggled, [section]: open })}
      rowHeight={28}
      isFlush
      selectedKey={selected}
      selectsOnMove
      onSelect={({ group }) => group && onSelect(group.key)}
      onItemKey={onItemKey}
      renderItem={renderRow}
    />
  );
}

/** A group's summary in two parts, with the node's own name taken out where its nodes differ. */
export function headlineOf({ finding, summary }: Group): { subject: string; detail: string } {
  const { subject, detail } = describe(finding);
  const isGeneric =
    summary === finding.genericSummary && finding.type !== 'problem' && summary.endsWith(`: ${detail}`);
  return { subject: isGeneric ? summary.slice(0, -detail.length - 2) : subject, detail };
}

/** Long paths differ at their ends, so it is their folders that give way. */
function Subject({ text }: { text: string }): ReactNode {
  const split = text.length > LONG_SUBJECT && !text.includes(' ') ? text.lastIndexOf('/') : -1;
  if (split <= 0) return <Truncated>{text}</Truncated>;
  return (
    <span className={styles.path}>
      <Truncated>{text.slice(0, split)}</Truncated>
      <Truncated>{text.slice(split)}</Truncated>
    </span>
  );
}

export function GroupRow({ group, isMarked }: { group: Group; isMarked: boolean }): ReactNode {
  const { subject, detail } = headlineOf(group);
  return (
    <span className={styles.row} data-reviewed={isMarked}>
      <FindingMark finding={group.finding} />
      <Subject text={subject} />
      <Truncated muted className={styles.aside}>
        {detail}
      </Truncated>
      <Spacer />
      {isMarked && (
        <Check size={14} role="img" aria-label="reviewed" className={styles.mark} data-tone="success" />
      )}
      <Badge>
        {group.nodes.length === 1 ? group.nodes[0]?.split('.')[0] : countOf(group.nodes.length, 'node')}
      </Badge>
    </span>
  );
}
