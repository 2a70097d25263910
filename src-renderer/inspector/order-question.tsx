import { ArrowDownUp } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { refOf } from '../../src-shared/catalog';
import type { Ref } from '../../src-shared/diagnostic';
import { messageOf } from '../../src-shared/failure';
import { useExplanation } from '../api/use-explanation';
import { catalogOf, useHighlight, useWorkbench } from '../store';
import { Picker, Progress, Prose, resourceIcon, StepList } from '../ui';
import styles from './inspector.module.css';

/** Whether, and why, this resource runs before or after one that the user picks. */
export function OrderQuestion({ resource }: { resource: Ref }): ReactNode {
  const catalog = useWorkbench(catalogOf);
  const [other, setOther] = useState<Ref>();
  const choices = useMemo(
    () =>
      (catalog?.resources ?? [])
        .map((each) => ({ value: refOf(each), label: refOf(each), icon: resourceIcon(each.type) }))
        .filter(({ value }) => value !== resource),
    [catalog, resource],
  );
  return (
    <div className={styles.question}>
      <Picker
        icon={ArrowDownUp}
        label="Other resource"
        placeholder="This one, or…"
        choices={choices}
        value={other}
        onChange={setOther}
      />
      {other && <Answer key={other} first={resource} second={other} />}
    </div>
  );
}

function Answer({ first, second }: { first: Ref; second: Ref }): ReactNode {
  const { value, error } = useExplanation('explain/order', { first, second });
  const [activeStep, setActiveStep] = useState<number>();
  useHighlight(
    value?.steps.length
      ? { kind: 'path', label: `${value.earlier} before ${value.later}`, steps: value.steps, activeStep }
      : undefined,
  );
  if (error) return <p role="alert">{messageOf(error)}</p>;
  if (!value) return <Progress label="Looking for a path" />;
  return (
    <>
      <p role="status">
        <Prose text={value.summary} />
      </p>
      {value.steps.length > 0 && <StepList steps={value.steps} active={activeStep} onStep={setActiveStep} />}
    </>
  );
}
