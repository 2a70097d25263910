import { ScrollText, TriangleAlert, Workflow } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { RunExplanation } from '../../src-shared/runs/explanation';
import { describeRun, marksOf, OTHER_CODE } from '../../src-shared/runs/wording';
import { listOf } from '../../src-shared/wording';
import { call } from '../api';
import { ProblemDetail } from '../problems/problem-detail';
import {
  chooseNode,
  openPlace,
  selectResource,
  showPane,
  useHighlight,
  useWorkbench,
  type RealRun,
} from '../store';
import {
  Badge,
  Banner,
  Button,
  EmptyState,
  ErrorState,
  IconButton,
  LoadingState,
  MenuButton,
  PanelBody,
  PlaceLink,
  Prose,
  RelatedList,
  Split,
  Truncated,
  useAsync,
  VirtualList,
} from '../ui';
import { askForRun } from './explain-dialog';
import { itemsOf, type RunItem } from './items';
import styles from './runs.module.css';

export function RealRunTab(): ReactNode {
  const realRun = useWorkbench((state) => state.realRun);
  const node = useWorkbench((state) => state.node);
  if (realRun && node !== undefined && realRun.nodes.includes(node))
    return <Explained realRun={realRun} node={node} />;
  const [first] = realRun?.nodes ?? [];
  return (
    <EmptyState
      icon={ScrollText}
      title={realRun ? `The run is of ${listOf(realRun.nodes)}` : 'See a real run at its source lines'}
      action={
        <div className={styles.sources}>
          {first !== undefined && <Button onClick={() => chooseNode(first)}>Go to {first}</Button>}
          <Button onClick={askForRun}>Explain a run…</Button>
        </div>
      }
    />
  );
}

function Explained({ realRun, node }: { realRun: RealRun; node: string }): ReactNode {
  const { inputs } = realRun;
  const rev = useWorkbench((state) => state.rev);
  const version = useWorkbench((state) => state.compileVersion);
  const load = useCallback(
    (signal: AbortSignal) => call('runs/explain', { inputs, node, rev }, { signal }),
    [inputs, node, rev],
  );
  const { value, error, reload } = useAsync(load, version);
  if (error) return <ErrorState title="The run cannot be explained" error={error} onRetry={reload} />;
  return value?.[0] ? <Run run={value[0]} realRun={realRun} /> : <LoadingState />;
}

function Run({ run, realRun }: { run: RunExplanation; realRun: RealRun }): ReactNode {
  const items = useMemo(() => itemsOf(run), [run]);
  const [chosenKey, setChosenKey] = useState<string>();
  const [painting, setPainting] = useState({});
  const chosen = items.find(({ key }) => key === chosenKey) ?? items[0];
  const marks = marksOf(run);
  useHighlight(marks.length > 0 ? { kind: 'run', label: 'The real run', marks } : undefined, painting);
  const doubts = [realRun.choice, run.otherCode.length > 0 && OTHER_CODE, run.caveat].filter(Boolean);

  function choose({ key, resource, place }: RunItem): void {
    setChosenKey(key);
    if (resource && place?.file) selectResource(resource, 'catalog');
    if (place) openPlace(place, { focus: false });
  }

  function paint(): void {
    setPainting({});
    showPane('graph');
  }

  const list = (
    <VirtualList
      label="What happened"
      items={items}
      keyOf={({ key }) => key}
      selectedKey={chosen?.key}
      onSelect={choose}
      selectsOnMove
      renderItem={({ title, label, tone }) => (
        <>
          <Truncated className={styles.row} title={title}>
            {title}
          </Truncated>
          <Badge tone={tone}>{label}</Badge>
        </>
      )}
    />
  );
  return (
    <>
      <Banner
        tone={doubts.length > 0 ? 'warning' : 'neutral'}
        icon={doubts.length > 0 ? TriangleAlert : ScrollText}
        action={
          <>
            {realRun.nodes.length > 1 && (
              <MenuButton
                label="Other nodes"
                items={realRun.nodes.map((node) => ({ label: node, run: () => chooseNode(node) }))}
              >
                Other nodes
              </MenuButton>
            )}
            <IconButton icon={Workflow} label="Paint the run on the graph" onClick={paint} />
            <Button variant="ghost" onClick={askForRun}>
              Another run…
            </Button>
          </>
        }
      >
        {[describeRun(run), ...doubts].join(' ')}
      </Banner>
      {chosen && (
        <Split
          id="real-run"
          panes={[
            { id: 'list', content: list, size: '36%' },
            { id: 'detail', content: <Detail key={chosen.key} item={chosen} />, minSize: 240 },
          ]}
        />
      )}
    </>
  );
}

function Detail({ item: { title, place, said, related, diagnostics = [] } }: { item: RunItem }): ReactNode {
  return (
    <PanelBody role="region" aria-label="Why it happened" className={styles.detail}>
      <h3>
        <span>
          <Prose text={title} />
        </span>
        <PlaceLink place={place} full />
      </h3>
      {said && <pre className={styles.said}>{said}</pre>}
      <RelatedList items={related} />
      {diagnostics.map((diagnostic, index) => (
        <ProblemDetail key={index} diagnostic={diagnostic} />
      ))}
    </PanelBody>
  );
}
