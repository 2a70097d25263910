import {
  CircleCheck,
  CircleX,
  GitBranch,
  GitCompareArrows,
  Info,
  Pencil,
  RotateCw,
  Share,
  TriangleAlert,
} from 'lucide-react';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { Revision } from '../../src-shared/api/codebase';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import type { Comparison } from '../../src-shared/diff/change';
import { groupFindings, type Group } from '../../src-shared/diff/groups';
import { writeDiffHtml } from '../../src-shared/diff/reports/html';
import { writeDiffJson } from '../../src-shared/diff/reports/json';
import { writeDiffMarkdown } from '../../src-shared/diff/reports/markdown';
import { describeSetUp } from '../../src-shared/diff/set-up';
import { basisToShow } from '../../src-shared/diff/outline';
import { outcomeOf, verdictOf } from '../../src-shared/diff/wording';
import { messageOf } from '../../src-shared/failure';
import { saveFile } from '../api/save-file';
import { useRequest } from '../api/use-request';
import { MissingModulesBanner } from '../modules/missing-banner';
import { useWorkbench } from '../store';
import {
  Banner,
  Button,
  EmptyState,
  ErrorState,
  IconButton,
  LoadingState,
  MenuButton,
  Panel,
  Progress,
  Prose,
  toast,
  toastError,
  type MenuItem,
} from '../ui';
import styles from './compare.module.css';
import {
  cancelComparison,
  chooseComparison,
  restoreComparison,
  runComparison,
  useComparison,
} from './comparison-store';
import { Results } from './results';
import { SidesBar } from './sides-bar';
import { isReviewed } from './reviews';

const NO_REVISIONS: Revision[] = [];
const USUAL_BASES = ['production', 'main', 'master', 'origin/production', 'origin/main', 'origin/master'];
const MOST_SUGGESTIONS = 6;

export function ComparePanel(): ReactNode {
  const isInView = useWorkbench((state) => state.view === 'compare');
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const { request, phase, comparison, failure, inputsVersion: comparedVersion } = useComparison();
  const { value: revisions = NO_REVISIONS, error: gitError } = useRequest(
    'codebase/revisions',
    isInView ? {} : undefined,
    inputsVersion,
  );
  const groups = useMemo(() => groupFindings(comparison?.nodes ?? []), [comparison]);
  const base =
    USUAL_BASES.find((name) => revisions.some((revision) => revision.name === name)) ??
    revisions.find(({ current }) => current)?.name;
  const proposal: ComparisonRequest = { from: { rev: base }, to: {}, mergeBase: base !== undefined };

  useEffect(restoreComparison, []);
  // What is shown must never be older than the files.
  const isDue =
    isInView &&
    request !== undefined &&
    (phase === 'idle' || (phase !== 'cancelled' && comparedVersion !== inputsVersion));
  useEffect(() => {
    if (isDue) void runComparison();
  }, [isDue, request]);

  function content(): ReactNode {
    if (!request) return <Suggestions proposal={proposal} revisions={revisions} gitError={gitError} />;
    if (failure)
      return (
        <ErrorState
          title="These cannot be compared"
          error={failure.message}
          onRetry={() => void runComparison()}
        />
      );
    if (!comparison)
      return phase === 'cancelled' ? (
        <EmptyState icon={GitCompareArrows} title="The comparison was cancelled" />
      ) : (
        <LoadingState label="Comparing…" />
      );
    return (
      <>
        <Verdict comparison={comparison} groups={groups} />
        <div className={styles.results}>
          <Results request={request} comparison={comparison} groups={groups} />
        </div>
      </>
    );
  }

  return (
    <Panel label="Compare">
      <SidesBar request={request ?? proposal} revisions={revisions}>
        {phase === 'running' ? (
          <Button onClick={cancelComparison}>Cancel</Button>
        ) : (
          request && (
            <IconButton
              icon={RotateCw}
              label="Compare again"
              onClick={() => void runComparison({ fresh: true })}
            />
          )
        )}
        <MenuButton
          icon={Share}
          label="Report"
          disabled={phase !== 'done'}
          items={comparison ? reportItems(comparison) : []}
        >
          Report
        </MenuButton>
      </SidesBar>
      {request &&
        isInView &&
        sidesWithCode(request).map((rev) => <MissingModulesBanner key={rev ?? ''} rev={rev} />)}
      {content()}
    </Panel>
  );
}

const sidesWithCode = ({ from, to }: ComparisonRequest): (string | undefined)[] => [
  ...new Set([from, to].filter(({ catalog }) => !catalog).map(({ rev }) => rev)),
];

function Suggestions({
  proposal,
  revisions,
  gitError,
}: {
  proposal: ComparisonRequest;
  revisions: Revision[];
  gitError: unknown;
}): ReactNode {
  const base = proposal.from.rev;
  const branches = revisions
    .filter(({ name, kind }) => kind === 'branch' && name !== base)
    .slice(0, MOST_SUGGESTIONS);
  const actions = base && (
    <div className={styles.suggestions}>
      {branches.map(({ name }) => (
        <Button
          key={name}
          icon={GitBranch}
          onClick={() => chooseComparison({ ...proposal, to: { rev: name } })}
        >
          {name}
        </Button>
      ))}
      <Button icon={Pencil} onClick={() => chooseComparison(proposal)}>
        Working tree
      </Button>
    </div>
  );
  return (
    <EmptyState icon={GitCompareArrows} title="See what a change does to every node" action={actions}>
      {gitError
        ? `${messageOf(gitError)} You can still compare two nodes, other facts or a saved catalog.`
        : `Choose two sides above${base ? `, or compare one of these with ${base}` : ''}. Nothing is checked out.`}
    </EmptyState>
  );
}

function Verdict({ comparison, groups }: { comparison: Comparison; groups: Group[] }): ReactNode {
  const { nodes, editedFiles, from, to } = comparison;
  const { phase, total, reviewed } = useComparison();
  if (phase === 'running') {
    return (
      <Banner
        action={
          <span className={styles.progress}>
            <Progress label="Nodes compared" value={nodes.length} max={total} />
          </span>
        }
      >
        Compared {nodes.length} of {total} nodes…
      </Banner>
    );
  }
  if (phase === 'cancelled')
    return (
      <Banner tone="warning" icon={TriangleAlert}>
        Cancelled after {nodes.length} of {total} nodes. The others may differ too.
      </Banner>
    );
  const [basis, ...gaps] = basisToShow(comparison);
  const isInDoubt =
    nodes.some(({ incomplete }) => incomplete) || editedFiles.some(({ inconclusive }) => inconclusive);
  const [tone, icon] =
    outcomeOf(nodes, editedFiles) === 'broken'
      ? (['danger', CircleX] as const)
      : isInDoubt
        ? (['warning', TriangleAlert] as const)
        : groups.length > 0
          ? (['neutral', Info] as const)
          : (['success', CircleCheck] as const);
  const done = groups.filter((group) => isReviewed(group, reviewed)).length;
  return (
    <Banner
      tone={tone}
      icon={icon}
      action={
        groups.length > 0 && (
          <span className={styles.caption}>
            {done} of {groups.length} reviewed
          </span>
        )
      }
    >
      <b>
        {verdictOf(nodes, editedFiles, { drift: comparison.setUp.drift, leftOut: comparison.basis.leftOut })}
      </b>{' '}
      From {from} to {to}. {basis}
      <div className={styles.setUp}>
        <Prose text={describeSetUp(comparison.setUp).join(' ')} />
      </div>
      {gaps.length > 0 && (
        <details className={styles.gaps}>
          <summary>Gaps in the fleet</summary>
          <ul>
            {gaps.map((gap) => (
              <li key={gap}>{gap}</li>
            ))}
          </ul>
        </details>
      )}
    </Banner>
  );
}

function reportItems(comparison: Comparison): MenuItem[] {
  const save = (name: string, text: string): unknown =>
    saveFile(`catalog-changes.${name}`, text).catch(toastError);
  const copy = (text: string): unknown =>
    navigator.clipboard
      .writeText(text)
      .then(() => toast('Copied the report', { tone: 'success' }), toastError);
  return [
    { label: 'Copy as Markdown', hint: 'for a pull request', run: () => copy(writeDiffMarkdown(comparison)) },
    { label: 'Save as Markdown', run: () => save('md', writeDiffMarkdown(comparison)) },
    { label: 'Save as HTML', run: () => save('html', writeDiffHtml(comparison)) },
    { label: 'Save as JSON', run: () => save('json', writeDiffJson(comparison)) },
  ];
}
