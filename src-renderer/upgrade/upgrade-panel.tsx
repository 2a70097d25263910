import { CircleArrowUp, CircleCheck, RotateCw, TriangleAlert, Wand2 } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { type PuppetVersion, versionName, versionsAfter } from '../../src-shared/catalog';
import {
  caveatsOf,
  describeGuess,
  describeSearch,
  describeUpgrade,
  findingsOf,
  isThorough,
  type UpgradeFinding,
  type UpgradeReport,
} from '../../src-shared/upgrade';
import { BasisNote } from '../overview/basis-note';
import { call } from '../api';
import { useWorkbench } from '../store';
import { Banner, Button, EmptyState, ErrorState, Panel, Progress, Spacer, Toolbar, useAsync } from '../ui';
import { FixesDialog } from './fixes-dialog';
import type { GroupDetailProps } from './group-detail';
import { UpgradeGroups } from './upgrade-groups';
import styles from './upgrade.module.css';

/** A report is asked for, never kept up to date: it compiles every node many times. */
interface Question {
  to: PuppetVersion;
  rev: string | undefined;
  inputsVersion: number;
}

export function UpgradePanel(): ReactNode {
  const puppet = useWorkbench((state) => state.puppet);
  const rev = useWorkbench((state) => state.rev);
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const [question, setQuestion] = useState<Question>();
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const answer = useAsync(
    useCallback(
      (signal: AbortSignal) =>
        question &&
        call('upgrade/report', { to: question.to, rev: question.rev }, { signal, onProgress: setProgress }),
      [question],
    ),
  );

  const [previewed, setPreviewed] = useState<UpgradeFinding[]>();
  const report = question && !answer.loading ? answer.value : undefined;
  const isStale = question?.inputsVersion !== inputsVersion || question.rev !== rev;
  // An edit is only right for the text that it was made for.
  const canFix = !isStale && !rev;
  const fixable = report ? findingsOf(report).filter(({ fix }) => fix) : [];
  const from = report?.from ?? puppet ?? '7';

  function ask(to: PuppetVersion): void {
    setProgress(undefined);
    setPreviewed(undefined);
    setQuestion({ to, rev, inputsVersion });
  }

  const targets = versionsAfter(from);
  const choices = targets.map((to) => (
    <Button key={to} aria-label={`Check against ${versionName(to)}`} onClick={() => ask(to)}>
      {versionName(to)}
    </Button>
  ));

  function body(): ReactNode {
    if (targets.length === 0 && !question) return <NothingNewer />;
    if (!question) {
      return (
        <EmptyState
          icon={CircleArrowUp}
          title="What would a newer Puppet change?"
          action={<div className={styles.choices}>Check against {choices}</div>}
        >
          Catwalk compiles every node both ways and searches every file. It lists each line that would fail or
          silently give another value.
        </EmptyState>
      );
    }
    if (answer.loading) return <Working progress={progress} onCancel={() => setQuestion(undefined)} />;
    if (!answer.value || answer.error)
      return (
        <ErrorState title="The upgrade could not be checked" error={answer.error} onRetry={answer.reload} />
      );
    return (
      <Outcome
        report={answer.value}
        isStale={isStale}
        onPreview={canFix ? setPreviewed : undefined}
        onRefresh={() => ask(question.to)}
      />
    );
  }

  return (
    <Panel label="Upgrade">
      {question && (
        <Toolbar title={describeUpgrade(from, question.to)}>
          <Spacer />
          {choices}
          {fixable.length > 0 && (
            <Button variant="primary" icon={Wand2} disabled={!canFix} onClick={() => setPreviewed(fixable)}>
              Apply all…
            </Button>
          )}
        </Toolbar>
      )}
      {body()}
      {report && previewed && canFix && (
        <FixesDialog findings={previewed} from={report.from} onClose={() => setPreviewed(undefined)} />
      )}
    </Panel>
  );
}

function NothingNewer(): ReactNode {
  return (
    <EmptyState icon={CircleCheck} title="This codebase is read as OpenVox 9">
      That is the newest that Catwalk knows. If the code runs on an older one, choose that in the top bar.
    </EmptyState>
  );
}

function Working({
  progress,
  onCancel,
}: {
  progress?: { done: number; total: number };
  onCancel: () => void;
}): ReactNode {
  const isFixing = progress && progress.done === progress.total;
  const label = isFixing
    ? 'Checking fixes…'
    : `Compiling${progress ? `: ${progress.done} of ${progress.total} nodes` : '…'}`;
  return (
    <EmptyState icon={CircleArrowUp} title={label} action={<Button onClick={onCancel}>Cancel</Button>}>
      <div className={styles.progress}>
        <Progress label="Upgrade check" value={isFixing ? undefined : progress?.done} max={progress?.total} />
      </div>
    </EmptyState>
  );
}

interface OutcomeProps extends Pick<GroupDetailProps, 'onPreview'> {
  report: UpgradeReport;
  isStale: boolean;
  onRefresh: () => void;
}

function Outcome({ report, isStale, onPreview, onRefresh }: OutcomeProps): ReactNode {
  const guess = describeGuess(report);
  return (
    <>
      {isStale && (
        <Banner
          tone="accent"
          action={
            <Button icon={RotateCw} onClick={onRefresh}>
              Check again
            </Button>
          }
        >
          The code has changed since this check.
        </Banner>
      )}
      {guess && <Banner>{guess} Choose the version in the top bar.</Banner>}
      <BasisNote basis={report.basis}> {describeSearch(report)}</BasisNote>
      {caveatsOf(report).map((caveat) => (
        <Banner key={caveat} tone="warning" icon={TriangleAlert}>
          {caveat}
        </Banner>
      ))}
      {report.groups.length > 0 ? (
        <UpgradeGroups report={report} onPreview={onPreview} />
      ) : (
        <EmptyState
          icon={isThorough(report) ? CircleCheck : TriangleAlert}
          tone={isThorough(report) ? 'success' : undefined}
          title={`No difference was found under ${versionName(report.to)}`}
        />
      )}
    </>
  );
}
