import { ListTree } from 'lucide-react';
import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import { refOf, splitRef, type CatalogOutline } from '../../src-shared/catalog';
import type { Ref } from '../../src-shared/diagnostic';
import { catalogOf, diagnosticsOf, revealResource, useShownRef, useWorkbench } from '../store';
import { EmptyState, LoadingState, SearchField, SeverityIcon, Tree, Truncated, VirtualList } from '../ui';
import { resourceIcon } from '../ui/icons';
import { catalogTree, containersOf } from './catalog-tree';
import styles from './sidebar.module.css';
import { useOpenKeys } from './use-open-keys';

const keyOf = (ref: Ref): string => ref;
const textOf = (ref: Ref): string => splitRef(ref).title;
const reveal = (ref: Ref): void => revealResource(ref, 'catalog');

export function CatalogTab(): ReactNode {
  const catalog = useWorkbench(catalogOf);
  const compiling = useWorkbench((state) => state.compiling);
  const [query, setQuery] = useState('');
  if (!catalog && compiling) return <LoadingState label="Compiling…" />;
  if (!catalog)
    return (
      <EmptyState icon={ListTree} title="No catalog">
        Choose a node, or see Problems for why this one has none.
      </EmptyState>
    );
  return (
    <>
      <div className={styles.controls}>
        <SearchField label="Filter resources" value={query} onChange={setQuery} />
      </div>
      {query.trim() ? <Matches catalog={catalog} query={query} /> : <Containment catalog={catalog} />}
    </>
  );
}

function Matches({ catalog, query }: { catalog: CatalogOutline; query: string }): ReactNode {
  const selected = useWorkbench((state) => state.selection?.ref);
  const matches = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    return [...new Set(catalog.resources.map(refOf))].filter((ref) =>
      words.every((word) => ref.toLowerCase().includes(word)),
    );
  }, [catalog, query]);
  if (matches.length === 0) return <EmptyState icon={ListTree} title="No resource matches" />;
  return (
    <VirtualList
      label="Matching resources"
      items={matches}
      keyOf={keyOf}
      textOf={textOf}
      selectedKey={selected}
      onSelect={reveal}
      renderItem={(ref) => <ResourceRow resource={ref} />}
    />
  );
}

function Containment({ catalog }: { catalog: CatalogOutline }): ReactNode {
  const selected = useWorkbench((state) => state.selection?.ref);
  const tree = useMemo(() => catalogTree(catalog), [catalog]);
  const [open, setOpen] = useOpenKeys('open-containers', tree.roots);
  const childrenOf = useCallback((ref: Ref) => tree.children.get(ref), [tree]);
  const isOpen = useCallback((ref: Ref) => open.has(ref), [open]);
  useEffect(() => setOpen(selected ? containersOf(tree, selected) : [], true), [selected, tree, setOpen]);
  return (
    <Tree
      label="Catalog"
      roots={tree.roots}
      keyOf={keyOf}
      textOf={textOf}
      childrenOf={childrenOf}
      isOpen={isOpen}
      onToggle={(ref, opened) => setOpen([ref], opened)}
      closesOnSelect={false}
      selectedKey={selected}
      onSelect={reveal}
      renderItem={(ref) => <ResourceRow resource={ref} members={childrenOf(ref)?.length} />}
    />
  );
}

function ResourceRow({ resource, members }: { resource: Ref; members?: number }): ReactNode {
  const shown = useShownRef(resource);
  const { type, title } = splitRef(shown);
  const inCycle = useWorkbench((state) =>
    diagnosticsOf(state).some(
      ({ severity, steps }) => severity === 'error' && steps?.some((step) => step.from === resource),
    ),
  );
  const Icon = resourceIcon(type);
  return (
    <>
      <Icon size={14} className={members ? styles.strongIcon : styles.icon} />
      <Truncated title={shown}>{title}</Truncated>
      {type !== 'Class' && <Truncated muted>{type}</Truncated>}
      <span className={styles.trailing}>
        {inCycle && <SeverityIcon severity="error" size={12} />}
        {members}
      </span>
    </>
  );
}
