import { TriangleAlert } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { Dependency, ModuleInfo } from '../../src-shared/modules';
import { Badge, countOf, Spacer, Spinner, Tree, Truncated } from '../ui';
import { DependencyBadge, NewsBadges, StateBadge } from './marks';
import { useModules } from './modules-store';
import styles from './modules.module.css';

/** A module, or below it a dependency with the module that meets it. */
interface Row {
  /** The names that lead to it. */
  trail: readonly string[];
  module: ModuleInfo | undefined;
  dependency?: Dependency;
}

const keyOf = ({ trail }: Row): string => trail.join('>');
const textOf = ({ module, dependency }: Row): string => (dependency ?? module)?.name ?? '';

function ModuleRow({ module }: { module: ModuleInfo }): ReactNode {
  const { name, version, pin, state, dependencies } = module;
  const news = useModules((modules) => modules.news[name]);
  const isFetching = useModules(({ progress }) => progress[name]?.state === 'fetching');
  const faults = dependencies.filter((each) => each.state !== 'met').length;
  return (
    <>
      <Truncated className={styles.name}>{name}</Truncated>
      <Truncated muted>{version ?? pin?.wanted}</Truncated>
      <Spacer />
      <NewsBadges news={news} />
      {faults > 0 && (
        <Badge tone="warning" icon={TriangleAlert}>
          {countOf(faults, 'unmet need')}
        </Badge>
      )}
      <span className={styles.state}>{isFetching ? <Spinner /> : <StateBadge state={state} />}</span>
    </>
  );
}

function renderRow({ module, dependency }: Row): ReactNode {
  if (!dependency) return module && <ModuleRow module={module} />;
  return (
    <>
      <Truncated>{dependency.name}</Truncated>
      <Truncated muted>{dependency.range}</Truncated>
      <DependencyBadge dependency={dependency} />
    </>
  );
}

interface ModuleTreeProps {
  all: readonly ModuleInfo[];
  shown: readonly ModuleInfo[];
  selected: ModuleInfo | undefined;
  onSelect: (module: ModuleInfo) => void;
}

/** The modules, each opening into its dependencies. */
export function ModuleTree({ all, shown, selected, onSelect }: ModuleTreeProps): ReactNode {
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const [chosen, setChosen] = useState<Row>();
  const roots = useMemo(() => shown.map((module): Row => ({ trail: [module.path], module })), [shown]);
  const childrenOf = useCallback(
    ({ trail, module }: Row): Row[] | undefined => {
      const goesRound = module && trail.slice(0, -1).includes(module.path);
      if (!module?.dependencies.length || goesRound) return undefined;
      return module.dependencies.map((dependency) => {
        const found = all.find(({ name }) => name === dependency.name);
        return { trail: [...trail, found?.path ?? dependency.name], module: found, dependency };
      });
    },
    [all],
  );
  const isOpen = useCallback((row: Row) => open.has(keyOf(row)), [open]);
  const isChosenCurrent = chosen && (!chosen.module || chosen.module.path === selected?.path);
  return (
    <Tree
      label="Modules"
      roots={roots}
      rowHeight={30}
      keyOf={keyOf}
      textOf={textOf}
      childrenOf={childrenOf}
      isOpen={isOpen}
      onToggle={(row, opens) =>
        setOpen(new Set(opens ? [...open, keyOf(row)] : [...open].filter((key) => key !== keyOf(row))))
      }
      selectedKey={isChosenCurrent ? keyOf(chosen) : selected?.path}
      onSelect={(row) => {
        setChosen(row);
        if (row.module) onSelect(row.module);
      }}
      renderItem={renderRow}
    />
  );
}
