import { CircleCheck, SearchX, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import type { Comparison } from '../../src-shared/diff/change';
import { effectsOfFiles, type Group } from '../../src-shared/diff/groups';
import { outcomeOf, STATUSES, verdictOf } from '../../src-shared/diff/wording';
import { Badge, Button, EmptyState, LoadingState, Panel, Split, Tabs, toast, Toolbar } from '../ui';
import { ChangeDetail } from './change-detail';
import { ChangeList } from './change-list';
import { markReviewed, useComparison } from './comparison-store';
import { FileDetail } from './file-detail';
import { FilterBar } from './filter-bar';
import { filterGroups, NO_FILTER } from './filtering';
import { NodeDetail } from './node-detail';
import { FileList, NodeList } from './side-lists';
import { isReviewed, marksOf } from './reviews';

type TabId = 'changes' | 'files' | 'nodes';

interface ResultsProps {
  request: ComparisonRequest;
  comparison: Comparison;
  groups: Group[];
}

export function Results({ request, comparison, groups }: ResultsProps): ReactNode {
  const reviewed = useComparison((state) => state.reviewed);
  const phase = useComparison((state) => state.phase);
  const [tab, setTab] = useState<TabId>('changes');
  const [chosen, setChosen] = useState<Partial<Record<TabId, string>>>({});
  const [filter, setFilter] = useState(NO_FILTER);
  const listed = useMemo(() => filterGroups(groups, filter, reviewed), [groups, filter, reviewed]);
  const files = useMemo(() => effectsOfFiles(comparison.editedFiles, groups), [comparison, groups]);
  const nodes = useMemo(
    () =>
      comparison.nodes.toSorted(
        (a, b) =>
          STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
          Number(b.incomplete) - Number(a.incomplete),
      ),
    [comparison],
  );
  const group = listed.find(({ key }) => key === chosen.changes) ?? listed[0];
  const file = files.find((each) => each.file === chosen.files) ?? files[0];
  const node = nodes.find((each) => each.node === chosen.nodes) ?? nodes[0];
  const choose = (key: string, list = tab): void => setChosen({ ...chosen, [list]: key });

  function showChanges(part: { key?: string; node?: string }): void {
    setFilter({ ...NO_FILTER, node: part.node ?? '' });
    choose(part.key ?? '', 'changes');
    setTab('changes');
  }

  /** Marking a change moves on to the next that is not marked. */
  function review(target: Group): void {
    const marks = !isReviewed(target, reviewed);
    // The group's own key is how an earlier Catwalk stored the mark.
    markReviewed(marks ? marksOf(target) : [...marksOf(target), target.key], marks);
    const next = listed.slice(listed.indexOf(target) + 1).find((each) => !isReviewed(each, reviewed));
    choose(marks && next ? next.key : target.key);
  }

  function reviewAll(): void {
    const open = listed.filter((each) => !isReviewed(each, reviewed));
    const keys = open.flatMap(marksOf).filter((mark) => !reviewed.has(mark));
    markReviewed(keys, true);
    toast(`Marked ${open.length} as reviewed`, {
      action: { label: 'Undo', run: () => markReviewed(keys, false) },
    });
  }

  function nothingToShow(): ReactNode {
    if (phase === 'running') return <LoadingState label="Comparing…" />;
    if (phase === 'cancelled')
      return <EmptyState icon={SearchX} title="The comparison was cancelled before it got here" />;
    if (tab === 'files') return <EmptyState icon={CircleCheck} title="No file differs" />;
    if (groups.length === 0) {
      const isSame = outcomeOf(comparison.nodes, files) === 'same';
      const why = files.length > 0 && <Button onClick={() => setTab('files')}>Show the edited files</Button>;
      return (
        <EmptyState
          icon={isSame ? CircleCheck : TriangleAlert}
          title={verdictOf(comparison.nodes, files, {
            drift: comparison.setUp.drift,
            leftOut: comparison.basis.leftOut,
          })}
          action={why}
        />
      );
    }
    const title = groups.every((each) => isReviewed(each, reviewed))
      ? 'Every change has been reviewed'
      : 'No change matches the filter';
    return (
      <EmptyState
        icon={SearchX}
        title={title}
        action={<Button onClick={() => setFilter(NO_FILTER)}>Show all changes</Button>}
      />
    );
  }

  const lists: Record<TabId, ReactNode> = {
    changes: (
      <>
        <FilterBar groups={groups} filter={filter} onChange={setFilter} onReviewAll={reviewAll} />
        {group && <ChangeList groups={listed} selected={group.key} onSelect={choose} onReview={review} />}
      </>
    ),
    files: file && <FileList items={files} selected={file.file} onSelect={choose} />,
    nodes: node && <NodeList items={nodes} selected={node.node} onSelect={choose} />,
  };
  const details: Record<TabId, ReactNode> = {
    changes: group && (
      <ChangeDetail
        key={group.key + filter.node}
        group={group}
        preferredNode={filter.node}
        onReview={review}
      />
    ),
    files: file && (
      <FileDetail
        key={file.file}
        effect={file}
        request={request}
        onShowChange={(key) => showChanges({ key })}
      />
    ),
    nodes: node && (
      <NodeDetail
        key={node.node}
        diff={node}
        request={request}
        onShowChanges={() => showChanges({ node: node.node })}
      />
    ),
  };
  const tabs = [
    { id: 'changes', label: 'Changes', badge: <Badge>{groups.length}</Badge> },
    { id: 'files', label: 'Edited files', badge: phase === 'done' && <Badge>{files.length}</Badge> },
    { id: 'nodes', label: 'Nodes', badge: <Badge>{nodes.length}</Badge> },
  ] as const;
  const list = (
    <Panel label="Comparison lists">
      <Toolbar>
        <Tabs label="Comparison" tabs={tabs} value={tab} onChange={setTab} />
      </Toolbar>
      {lists[tab]}
    </Panel>
  );
  const detail = <Panel label="Comparison details">{details[tab] ?? nothingToShow()}</Panel>;
  return (
    <Split
      id="compare"
      panes={[
        { id: 'lists', content: list, size: 500, minSize: 340 },
        { id: 'details', content: detail, minSize: 360 },
      ]}
    />
  );
}
