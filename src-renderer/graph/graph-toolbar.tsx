import { ImageDown, ListFilter, Search, SlidersHorizontal, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { shownRef } from '../../src-shared/catalog';
import type { Ref } from '../../src-shared/diagnostic';
import type { Graph } from '../../src-shared/graph/graph';
import { describeScope } from '../../src-shared/graph/legend';
import { ALL_LEVELS, type Scope, type ViewOptions } from '../../src-shared/graph/options';
import { Button, countOf, IconButton, MenuButton, Spacer, Toolbar, type MenuItem } from '../ui';
import { ChoiceButton, ChoicePopover } from './choice-button';
import { FILTER_NAMES, filterChoices, resourceChoices, type Filter } from './choices';
import styles from './graph-toolbar.module.css';
import { withDepth, withScope } from './view-changes';

interface GraphToolbarProps {
  graph: Graph;
  options: ViewOptions;
  onOptions: (options: ViewOptions) => void;
  selected: Ref | undefined;
  /** Stands in for the scope's own description. */
  scopeLabel?: string;
  onFind: (ref: Ref) => void;
  onExport: () => void;
  children?: ReactNode;
}

/** The most resources for which "Open everything" is offered. */
const MOST_TO_OPEN_AT_ONCE = 1_000;

export function GraphToolbar({
  graph,
  options,
  onOptions,
  selected,
  scopeLabel,
  onFind,
  onExport,
  children,
}: GraphToolbarProps): ReactNode {
  const [pathsAnchor, setPathsAnchor] = useState<HTMLElement>();
  const [bar, setBar] = useState<HTMLElement | null>(null);
  const { scope, filters } = options;
  const show = (next: Scope): void => onOptions(withScope(options, next));
  const label = scopeLabel ?? (scope.kind === 'everything' ? 'Everything' : describeScope(scope));
  const active = (['types', 'modules', 'tags'] as const).flatMap((by) =>
    filters[by].map((value): Filter => ({ by, value })),
  );
  const setFilter = ({ by, value }: Filter, on: boolean): void =>
    onOptions({
      ...options,
      toggled: [],
      filters: {
        ...filters,
        [by]: on ? [...filters[by], value] : filters[by].filter((other) => other !== value),
      },
    });

  return (
    <div ref={setBar}>
      <Toolbar>
        <MenuButton
          variant="ghost"
          className={styles.scope}
          label={`View: ${label}`}
          items={scopeItems(graph, scope, selected, show, () => setPathsAnchor(bar ?? undefined))}
        >
          {label}
        </MenuButton>
        {scope.kind !== 'everything' && scope.kind !== 'changes' && (
          <IconButton icon={X} label="Show everything" onClick={() => show({ kind: 'everything' })} />
        )}
        <Spacer />
        <ChoiceButton
          icon={Search}
          label="Find in graph"
          listChoices={() => resourceChoices(graph)}
          onPick={onFind}
        />
        <ChoiceButton
          icon={ListFilter}
          label="Filter by type, module or tag"
          listChoices={() => filterChoices(graph, filters)}
          onPick={(filter) => setFilter(filter, true)}
        />
        <MenuButton
          icon={SlidersHorizontal}
          label="Graph options"
          items={optionItems(graph, options, onOptions)}
        />
        <IconButton icon={ImageDown} label="Export graph" onClick={onExport} />
        {children}
      </Toolbar>
      {active.length > 0 && (
        <div className={styles.filters}>
          {active.map((filter) => (
            <Button
              key={`${filter.by} ${filter.value}`}
              icon={X}
              aria-label={`Remove filter ${filter.value}`}
              onClick={() => setFilter(filter, false)}
            >
              {FILTER_NAMES[filter.by]}: {filter.value}
            </Button>
          ))}
        </div>
      )}
      {pathsAnchor && selected && (
        <ChoicePopover
          label="The other end"
          anchor={pathsAnchor}
          listChoices={() => resourceChoices(graph)}
          onPick={(to) => show({ kind: 'paths', from: selected, to })}
          onClose={() => setPathsAnchor(undefined)}
        />
      )}
    </div>
  );
}

function scopeItems(
  graph: Graph,
  current: Scope,
  selected: Ref | undefined,
  show: (scope: Scope) => void,
  askForOtherEnd: () => void,
): MenuItem[] {
  const item = (label: string, scope: Scope): MenuItem => ({
    label,
    chosen: JSON.stringify(scope) === JSON.stringify(current),
    run: () => show(scope),
  });
  const centre = selected ?? (current.kind === 'around' ? current.ref : undefined);
  const compares = [graph.resources, graph.edges].some((all) => all.some(({ change }) => change));
  return [
    ...(compares ? [item('Changes', { kind: 'changes' })] : []),
    item('Everything', { kind: 'everything' }),
    item('Include tree', { kind: 'includes' }),
    ...graph.cycles.map(({ steps }, index) =>
      item(`Cycle ${index + 1}: ${countOf(steps.length, 'step')}`, { kind: 'cycle', index }),
    ),
    'separator',
    ...(centre
      ? [
          { heading: shownRef(centre) },
          ...[1, 2, 3].map((hops) =>
            item(`Around it: ${countOf(hops, 'hop')}`, { kind: 'around', ref: centre, hops }),
          ),
        ]
      : [{ note: 'Select a resource to see what is around it, or its paths to another.' }]),
    ...(selected ? [{ label: 'Paths between it and…', run: askForOtherEnd }] : []),
  ];
}

function optionItems(
  graph: Graph,
  options: ViewOptions,
  onOptions: (options: ViewOptions) => void,
): MenuItem[] {
  const flag = (label: string, name: 'showImplied' | 'showHubEdges' | 'showEmpty'): MenuItem => ({
    label,
    checked: options[name],
    run: () => onOptions({ ...options, [name]: !options[name] }),
  });
  const depth = (label: string, levels: number | undefined, disabled = false): MenuItem => ({
    label,
    disabled,
    run: () => onOptions(withDepth(options, levels)),
  });
  return [
    flag('Show implied edges', 'showImplied'),
    flag('Show the edges of hubs', 'showHubEdges'),
    flag('Show empty classes', 'showEmpty'),
    'separator',
    depth('Open to classes', 1),
    depth(
      'Open everything',
      ALL_LEVELS,
      graph.resources.length > MOST_TO_OPEN_AT_ONCE && options.scope.kind === 'everything',
    ),
    depth('Close what was opened', undefined),
  ];
}
