import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleX,
  Database,
  FileUp,
  Plus,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { NodeSummary } from '../../src-shared/api/overview';
import type { NodeStatus } from '../../src-shared/basis';
import { addNode } from '../settings/add-node-dialog';
import { importFacts } from '../settings/import-facts';
import { connectToPuppetDb } from '../site/connect-dialog';
import { ORIGIN_WORDS } from '../settings/wording';
import { useWorkbench } from '../store';
import { Badge, countOf, IconButton, SearchField, Toolbar, Truncated, VirtualList } from '../ui';
import styles from './overview.module.css';
import { exploreNode } from './parts';

const STATES: Record<NodeSummary['state'], { icon: LucideIcon; label: string }> = {
  waiting: { icon: CircleDashed, label: 'Not compiled yet' },
  ok: { icon: CircleCheck, label: 'Compiles' },
  errors: { icon: CircleX, label: 'Has errors' },
  failed: { icon: CircleX, label: 'Could not be compiled' },
};

/** Such a node is neither known to be sound nor known to be broken. */
const DOUBTS: Partial<Record<NodeStatus, string>> = {
  incomplete: 'incomplete',
  empty: 'empty',
  'not-evaluated': 'not evaluated',
};

export function NodeList({ nodes }: { nodes: readonly NodeSummary[] }): ReactNode {
  const [filter, setFilter] = useState('');
  const chosen = useWorkbench((state) => state.node);
  const largest = nodes.reduce((most, { resources }) => Math.max(most, resources), 1);
  const shown = nodes.filter(({ name }) => name.includes(filter.trim().toLowerCase()));
  return (
    <section aria-label="All nodes" className={styles.nodes}>
      <Toolbar>
        <SearchField
          className={styles.grow}
          label="Filter nodes"
          placeholder={`Filter ${countOf(nodes.length, 'node')}`}
          value={filter}
          onChange={setFilter}
        />
        <IconButton icon={Plus} label="Add a node, role or class" onClick={addNode} />
        <IconButton icon={Database} label="Connect to PuppetDB" onClick={() => connectToPuppetDb()} />
        <IconButton icon={FileUp} label="Import facts" onClick={() => importFacts()} />
      </Toolbar>
      <VirtualList
        label="Nodes and their states"
        items={shown}
        rowHeight={46}
        keyOf={({ name }) => name}
        selectedKey={chosen}
        onSelect={({ name }) => exploreNode(name)}
        renderItem={(node) => <NodeRow node={node} largest={largest} />}
      />
    </section>
  );
}

function NodeRow({ node, largest }: { node: NodeSummary; largest: number }): ReactNode {
  const { name, state, status, origin, resources, errors, warnings, incomplete } = node;
  const doubt = (status && DOUBTS[status]) ?? (incomplete ? DOUBTS.incomplete : undefined);
  const isUnsure = doubt !== undefined && state !== 'errors';
  const { icon: Icon, label } = isUnsure ? { icon: CircleAlert, label: `Is ${doubt}` } : STATES[state];
  const details = [
    resources > 0 && countOf(resources, 'resource'),
    errors > 0 ? countOf(errors, 'error') : warnings > 0 && countOf(warnings, 'warning'),
    ORIGIN_WORDS[origin],
  ];
  return (
    <>
      <Icon
        size={15}
        role="img"
        aria-label={label}
        className={styles.state}
        data-state={isUnsure ? 'unsure' : state}
      />
      <span className={styles.stack}>
        <Truncated title={name}>{name}</Truncated>
        <Truncated muted>{details.filter(Boolean).join(' · ')}</Truncated>
      </span>
      {doubt && <Badge tone="warning">{doubt}</Badge>}
      <span className={styles.size}>
        <span style={{ width: `${(100 * resources) / largest}%` }} />
      </span>
    </>
  );
}
