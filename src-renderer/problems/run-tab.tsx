import { Ban, BellRing, CircleSlash, CircleX, Pencil, RefreshCw, X, type LucideIcon } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Simulation, SimulatedStep } from '../../src-shared/explanation';
import { messageOf } from '../../src-shared/failure';
import { useExplanation } from '../api/use-explanation';
import { revealResource, suppose, useHighlight, useWorkbench, type Supposition } from '../store';
import {
  Badge,
  Banner,
  Button,
  countOf,
  EmptyState,
  ErrorState,
  LoadingState,
  Prose,
  RefText,
  Truncated,
  VirtualList,
  type Tone,
} from '../ui';
import styles from './problems.module.css';

const OUTCOMES: Record<
  Exclude<SimulatedStep['outcome'], 'unchanged'>,
  { icon: LucideIcon; tone: Tone; link: string }
> = {
  changed: { icon: Pencil, tone: 'warning', link: 'with' },
  refreshed: { icon: RefreshCw, tone: 'accent', link: 'by' },
  notified: { icon: BellRing, tone: 'neutral', link: 'to no effect, by' },
  failed: { icon: CircleX, tone: 'danger', link: 'with' },
  skipped: { icon: CircleSlash, tone: 'neutral', link: 'because of' },
};

const UNRELATED = { manifest: 'the order of the manifests', 'title-hash': 'a hash of their titles' };

export function RunTab(): ReactNode {
  const supposition = useWorkbench((state) => state.supposition);
  // An answer about one supposition must not stand under the heading of the next.
  return <Simulated key={JSON.stringify(supposition)} supposition={supposition} />;
}

function Simulated({ supposition }: { supposition?: Supposition }): ReactNode {
  const supposed = (kind: Supposition['kind']): string[] =>
    supposition?.kind === kind ? [supposition.ref] : [];
  const {
    value: run,
    error,
    reload,
  } = useExplanation('explain/simulate', { change: supposed('change'), fail: supposed('fail') });
  if (error && supposition)
    return (
      <EmptyState
        icon={Ban}
        title={`${supposition.ref} cannot be simulated`}
        action={<Button onClick={() => suppose(undefined)}>Show the whole run</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    );
  if (error) return <ErrorState title="The run cannot be simulated" error={error} onRetry={reload} />;
  if (!run) return <LoadingState />;
  if (run.refusal)
    return (
      <EmptyState icon={Ban} title="The agent would apply nothing">
        <Prose text={run.refusal} />
      </EmptyState>
    );
  return <Run run={run} supposition={supposition} />;
}

function Run({ run, supposition }: { run: Simulation; supposition?: Supposition }): ReactNode {
  const selected = useWorkbench((state) => state.selection?.ref);
  const rows = useMemo(
    () =>
      run.steps
        .map((step, index) => ({ ...step, position: index + 1 }))
        .filter(({ outcome }) => !supposition || outcome !== 'unchanged'),
    [run, supposition],
  );
  return (
    <>
      {supposition ? (
        <Consequences supposition={supposition} steps={rows} />
      ) : (
        <Banner>
          The order in which the agent applies {countOf(rows.length, 'resource')}. Where no relationship
          decides, {UNRELATED[run.unrelatedOrder]} does.
        </Banner>
      )}
      {rows.length > 0 && (
        <VirtualList
          label="Run order"
          items={rows}
          keyOf={({ ref }) => ref}
          selectedKey={selected}
          onSelect={({ ref }) => revealResource(ref, 'catalog')}
          renderItem={(row) => <StepRow step={row} />}
        />
      )}
    </>
  );
}

function Consequences({
  supposition,
  steps,
}: {
  supposition: Supposition;
  steps: SimulatedStep[];
}): ReactNode {
  const { kind, ref } = supposition;
  const effect = kind === 'change' ? 'refreshed' : 'skipped';
  const resources = steps.filter(({ outcome }) => outcome === effect).map((step) => step.ref);
  const label = `If ${ref} ${kind === 'change' ? 'changes' : 'fails'}`;
  useHighlight({ kind: effect, label, origin: [ref], resources }, supposition);
  return (
    <Banner
      tone="accent"
      icon={OUTCOMES[effect].icon}
      action={
        <Button variant="ghost" icon={X} onClick={() => suppose(undefined)}>
          Clear
        </Button>
      }
    >
      <Prose text={label} />,{' '}
      <strong>
        {resources.length === 0 ? 'nothing is' : countOf(resources.length, 'resource is', 'resources are')}{' '}
        {effect}
      </strong>
      .
    </Banner>
  );
}

function StepRow({
  step: { position, ref, outcome, because, through = [] },
}: {
  step: SimulatedStep & { position: number };
}): ReactNode {
  const look = outcome === 'unchanged' ? undefined : OUTCOMES[outcome];
  const reason =
    because && `${look?.link} ${because}${through.length > 0 ? `, through ${through.join(', ')}` : ''}`;
  return (
    <>
      <span className={styles.position}>{position}</span>
      <Truncated title={ref}>
        <code>
          <RefText resource={ref} />
        </code>
      </Truncated>
      {look && (
        <Badge tone={look.tone} icon={look.icon}>
          {outcome}
        </Badge>
      )}
      {reason && (
        <Truncated muted title={reason}>
          {reason}
        </Truncated>
      )}
    </>
  );
}
