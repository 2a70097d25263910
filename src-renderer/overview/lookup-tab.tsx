import { Layers } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MERGE_STRATEGIES, type LookupAnswer, type LookupStep } from '../../src-shared/api/overview';
import { LAYER_TITLES, OUTCOME_WORDS } from '../../src-shared/fleet-wording';
import { writeJson } from '../../src-shared/json';
import { useRequest } from '../api/use-request';
import { useNodeAt, useRemembered } from '../store';
import {
  Badge,
  Banner,
  Button,
  EmptyState,
  ErrorState,
  PanelBody,
  PlaceLink,
  Select,
  TextInput,
  type Choice,
  type Tone,
} from '../ui';
import styles from './overview.module.css';
import { Card, Rows } from './parts';
import { useShownVersion } from './use-fleet-report';

type Merge = LookupAnswer['strategy'] | undefined;

const MERGES: Choice<Merge>[] = [
  { value: undefined, label: 'Merge as lookup_options say' },
  ...MERGE_STRATEGIES.map((value) => ({ value, label: `Merge: ${value}` })),
];

const TONES: Partial<Record<LookupStep['outcome'], Tone>> = { found: 'success', shadowed: 'warning' };

export function LookupTab(): ReactNode {
  const at = useNodeAt();
  const [key, setKey] = useRemembered('codebase', 'lookupKey', '');
  const [text, setText] = useState(key);
  const [merge, setMerge] = useState<Merge>();
  const { value, error, loading, reload } = useRequest(
    'overview/lookup',
    at && key ? { ...at, key, merge } : undefined,
    useShownVersion(),
  );
  return (
    <PanelBody aria-label="Hiera lookup">
      <div className={styles.page}>
        <form
          className={styles.bar}
          onSubmit={(event) => {
            event.preventDefault();
            setKey(text.trim());
          }}
        >
          <TextInput label="Hiera key" placeholder="ntp::servers" value={text} onChange={setText} />
          <Select label="Merge" choices={MERGES} value={merge} onChange={setMerge} />
          <Button type="submit" variant="primary" busy={loading && key !== ''}>
            Look up
          </Button>
        </form>
        {error !== undefined && <ErrorState error={error} onRetry={reload} />}
        {value && <Answer answer={value} />}
        {!key && (
          <EmptyState icon={Layers} title="Look a key up for the chosen node">
            Each level is shown with what it holds, which one wins, and what a merge drops.
          </EmptyState>
        )}
      </div>
    </PanelBody>
  );
}

function Answer({
  answer: { key, node, found, value, strategy, options, steps, error, compileFailed },
}: {
  answer: LookupAnswer;
}): ReactNode {
  const merge = (
    <span className={styles.muted}>
      merge: {strategy}
      {options && (
        <>
          {' '}
          · lookup_options at <PlaceLink place={options} />
        </>
      )}
    </span>
  );
  return (
    <>
      {error && (
        <Banner tone="danger">
          {error.message} <PlaceLink place={error} />
        </Banner>
      )}
      {compileFailed && (
        <Banner tone="warning">
          {node} does not compile, so a variable that the hierarchy uses may be unset.
        </Banner>
      )}
      <Card title={`${key} on ${node}`} actions={merge}>
        <pre className={styles.answer}>{found ? writeJson(value, 2) : 'No value'}</pre>
      </Card>
      {[...new Set(steps.map(({ layer }) => layer))].map((layer) => (
        <Card key={layer} title={LAYER_TITLES[layer]}>
          <Rows items={steps.filter((step) => step.layer === layer)} first={50}>
            {(step) => <Step step={step} />}
          </Rows>
        </Card>
      ))}
    </>
  );
}

function Step({
  step: { level, template, location, outcome, value, place, notes, dropped },
}: {
  step: LookupStep;
}): ReactNode {
  return (
    <>
      <span className={styles.finding}>
        <span title={template}>
          <strong>{level}</strong>{' '}
          {place ? <PlaceLink place={place} full /> : <span className={styles.muted}>{location}</span>}
        </span>
        {value !== undefined && <code>{writeJson(value)}</code>}
        {notes.map((note, index) => (
          <span key={index} className={styles.muted}>
            {note}
          </span>
        ))}
        {dropped.map((lost) => (
          <span key={lost.path} className={styles.muted}>
            Dropped by the merge:{' '}
            <code>
              {lost.path && `${lost.path}: `}
              {writeJson(lost.value)}
            </code>
          </span>
        ))}
      </span>
      <Badge tone={TONES[outcome]}>{OUTCOME_WORDS[outcome]}</Badge>
    </>
  );
}
