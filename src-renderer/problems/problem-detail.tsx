import { RotateCcw, Wand2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { labelOf, type CycleStep, type Diagnostic } from '../../src-shared/diagnostic';
import { useRequest } from '../api/use-request';
import { showPane, useHighlight, useNodeAt, useWorkbench } from '../store';
import {
  Button,
  LinkButton,
  PanelBody,
  PlaceLink,
  Prose,
  RelatedList,
  SeverityIcon,
  showDialog,
  StepList,
} from '../ui';
import { ComparisonTable } from './comparison-table';
import { FixDialog } from './fix-dialog';
import { LackList } from './lack-list';
import styles from './problems.module.css';

export function ProblemDetail({ diagnostic }: { diagnostic: Diagnostic }): ReactNode {
  const {
    message,
    code,
    file,
    line,
    steps,
    related,
    notes,
    lacks,
    verdict,
    comparison,
    fixes = [],
  } = diagnostic;
  const at = useNodeAt();
  const compileVersion = useWorkbench((state) => state.compileVersion);
  const { value: fixable } = useRequest(
    'explain/fixable',
    at && { ...at, diagnostic: { code, message, file, line } },
    compileVersion,
  );
  const trail = related.filter((item) => item.trail);
  const hasFixes = fixable || fixes.length > 0;
  const previewFix = (): unknown =>
    showDialog((close) => <FixDialog diagnostic={diagnostic} onClose={close} />);
  return (
    <PanelBody role="article" aria-label="Explanation" className={styles.detail}>
      <div className={styles.headline}>
        <SeverityIcon severity={labelOf(diagnostic)} size={16} />
        <div>
          <h3>
            <Prose text={message} />
          </h3>
          <p className={styles.origin}>
            <PlaceLink place={diagnostic} full />
            <span>{code}</span>
          </p>
        </div>
        {hasFixes && (
          <Button variant="primary" icon={Wand2} onClick={previewFix}>
            Preview fix
          </Button>
        )}
      </div>
      {lacks && <LackList lacks={lacks} />}
      {steps && <Cycle steps={steps} />}
      {verdict && <ComparisonTable verdict={verdict} comparison={comparison} />}
      <RelatedList items={related.filter(({ trail }) => !trail)} />
      {notes?.map((note) => (
        <p key={note} className={styles.note}>
          <Prose text={note} />
        </p>
      ))}
      {trail.length > 0 && (
        <details className={styles.trail}>
          <summary>How the compile got here</summary>
          <RelatedList items={trail} />
        </details>
      )}
    </PanelBody>
  );
}

function Cycle({ steps }: { steps: CycleStep[] }): ReactNode {
  const [drawn, setDrawn] = useState<{ activeStep?: number }>();
  useHighlight(
    drawn && {
      kind: 'cycle',
      label: 'Dependency cycle',
      steps: steps.map(({ from, to }) => ({ from, to })),
      ...drawn,
    },
    drawn,
  );

  function showOnGraph(): void {
    setDrawn({});
    showPane('graph');
  }

  return (
    <div>
      <StepList
        steps={steps}
        loops
        active={drawn?.activeStep}
        onStep={(activeStep) => setDrawn({ activeStep })}
      />
      <p className={styles.closing}>
        <RotateCcw size={14} />
        And so back to step 1.
        <LinkButton onClick={showOnGraph}>Show on the graph</LinkButton>
      </p>
    </div>
  );
}
