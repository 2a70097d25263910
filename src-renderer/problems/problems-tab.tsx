import { CircleCheck, Server, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { describeGap, describeShortfalls, isSound } from '../../src-shared/basis';
import { labelOf, type Diagnostic, type Severity } from '../../src-shared/diagnostic';
import { noteNewInputs } from '../store/compile-loop';
import { diagnosticsOf, openPlace, useWorkbench } from '../store';
import {
  EmptyState,
  ErrorState,
  LoadingState,
  SeverityIcon,
  shortPath,
  Split,
  Truncated,
  VirtualList,
} from '../ui';
import { ProblemDetail } from './problem-detail';
import styles from './problems.module.css';

const RANKS: Record<Severity, number> = { error: 0, warning: 1, hint: 2 };

interface Problem {
  /** Holds no line, so that a problem stays chosen while text is typed above it. */
  key: string;
  diagnostic: Diagnostic;
}

function problemsOf(diagnostics: readonly Diagnostic[]): Problem[] {
  const seen = new Map<string, number>();
  return diagnostics
    .toSorted((a, b) => RANKS[a.severity] - RANKS[b.severity])
    .map((diagnostic) => {
      const kind = `${diagnostic.code} ${diagnostic.file}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return { key: `${kind} ${seen.get(kind)}`, diagnostic };
    });
}

export function ProblemsTab(): ReactNode {
  const diagnostics = useWorkbench(diagnosticsOf);
  const problems = useMemo(() => problemsOf(diagnostics), [diagnostics]);
  const [chosenKey, setChosenKey] = useState<string>();
  const chosen = problems.find(({ key }) => key === chosenKey) ?? problems[0];
  if (!chosen) return <NoProblems />;

  function choose({ key, diagnostic }: Problem): void {
    setChosenKey(key);
    openPlace(diagnostic, { focus: false });
  }

  const list = (
    <VirtualList
      label="Problems"
      items={problems}
      keyOf={({ key }) => key}
      selectedKey={chosen.key}
      onSelect={choose}
      selectsOnMove
      rowHeight={42}
      renderItem={({ diagnostic }) => <ProblemRow diagnostic={diagnostic} />}
    />
  );
  return (
    <Split
      id="problems"
      panes={[
        { id: 'list', content: list, size: '27%', hidden: problems.length === 1 },
        {
          id: 'detail',
          content: <ProblemDetail key={chosen.key} diagnostic={chosen.diagnostic} />,
          minSize: 240,
        },
      ]}
    />
  );
}

function ProblemRow({ diagnostic }: { diagnostic: Diagnostic }): ReactNode {
  const { message, file, line, code } = diagnostic;
  return (
    <>
      <SeverityIcon severity={labelOf(diagnostic)} />
      <span className={styles.summary}>
        <Truncated title={message}>{message.replaceAll('`', '')}</Truncated>
        <Truncated muted>{file ? [shortPath(file), line].filter(Boolean).join(':') : code}</Truncated>
      </span>
    </>
  );
}

function NoProblems(): ReactNode {
  const node = useWorkbench((state) => state.node);
  const basis = useWorkbench((state) => state.compilation?.basis);
  const compiling = useWorkbench((state) => state.compiling);
  const failure = useWorkbench((state) => state.compileFailure);
  if (basis && !isSound(basis))
    return (
      <EmptyState icon={TriangleAlert} title="Nothing was found in what could be evaluated">
        {[...describeShortfalls(basis), ...basis.gaps.map((gap) => `${describeGap(gap)} ${gap.remedy}`)].join(
          ' ',
        )}
      </EmptyState>
    );
  if (basis)
    return (
      <EmptyState icon={CircleCheck} tone="success" title="No problems">
        {node} compiles, and its resources can be put in order.
      </EmptyState>
    );
  if (failure)
    return <ErrorState title="Nothing was compiled" error={failure.message} onRetry={noteNewInputs} />;
  if (compiling) return <LoadingState label="Compiling…" />;
  return (
    <EmptyState icon={Server} title="No node is chosen">
      Choose one in the bar above to compile it.
    </EmptyState>
  );
}
