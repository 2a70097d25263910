import { Braces, CircleHelp, CircleX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { LookupAnswer, LookupStep } from '../../src-shared/api/overview';
import { OUTCOME_WORDS } from '../../src-shared/fleet-wording';
import { showJson } from '../../src-shared/json';
import { shorten } from '../../src-shared/wording';
import { useExplanation } from '../api/use-explanation';
import { FleetValues } from '../questions/fleet-values';
import { lookUp, useWorkbench } from '../store';
import {
  Badge,
  Banner,
  Button,
  EmptyState,
  ErrorState,
  LoadingState,
  PanelBody,
  PlaceLink,
  Prose,
  SearchField,
  Select,
  Split,
  Switch,
  Truncated,
  type Choice,
  type Tone,
} from '../ui';
import styles from './hiera.module.css';

const STRATEGIES: Record<LookupAnswer['strategy'], string> = {
  first: 'The first level that has the key wins.',
  unique: 'All levels are merged into one list.',
  hash: 'All levels are merged, key by key.',
  deep: 'All levels are merged, at every depth.',
};

type Merge = LookupAnswer['strategy'] | undefined;

const MERGES: Choice<Merge>[] = [
  { value: undefined, label: 'Merge as lookup_options say' },
  ...(Object.keys(STRATEGIES) as Merge[]).map((value) => ({ value, label: `Merge: ${value}` })),
];

const LONGEST_VALUE = 200;

const TONES: Partial<Record<LookupStep['outcome'], Tone>> = { found: 'success', shadowed: 'warning' };

/** A lookup for the chosen node, level by level. */
export function HieraTab(): ReactNode {
  const hieraKey = useWorkbench((state) => state.hieraKey);
  const [merge, setMerge] = useState<Merge>();
  const [isFleetWide, setFleetWide] = useState(false);
  const Reply = isFleetWide ? FleetValues : Trace;
  return (
    <>
      <KeyForm key={hieraKey} initial={hieraKey ?? ''}>
        <Select label="Merge" variant="ghost" choices={MERGES} value={merge} onChange={setMerge} />
        <Switch label="All nodes" checked={isFleetWide} onChange={setFleetWide} />
      </KeyForm>
      {hieraKey ? (
        <Reply key={`trace ${hieraKey}`} hieraKey={hieraKey} merge={merge} />
      ) : (
        <EmptyState icon={Braces} title="Look up a key">
          See each level that Hiera tries for this node, and which one wins.
        </EmptyState>
      )}
    </>
  );
}

function KeyForm({ initial, children }: { initial: string; children: ReactNode }): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        lookUp(text.trim());
      }}
    >
      <SearchField
        label="Hiera key"
        placeholder="Hiera key, such as ntp::servers"
        value={text}
        onChange={setText}
      />
      <Button type="submit">Look up</Button>
      {children}
    </form>
  );
}

function Trace({ hieraKey, merge }: { hieraKey: string; merge: Merge }): ReactNode {
  const { value: answer, error, reload } = useExplanation('overview/lookup', { key: hieraKey, merge });
  if (error) return <ErrorState title="It cannot be looked up" error={error} onRetry={reload} />;
  if (!answer) return <LoadingState />;
  return (
    <Split
      id="hiera"
      panes={[
        { id: 'levels', content: <Levels answer={answer} /> },
        { id: 'answer', content: <Answer answer={answer} />, size: '40%' },
      ]}
    />
  );
}

function Levels({ answer }: { answer: LookupAnswer }): ReactNode {
  return (
    <PanelBody>
      {answer.error && (
        <Banner tone="danger" icon={CircleX}>
          <Prose text={answer.error.message} /> <PlaceLink place={answer.error} />
        </Banner>
      )}
      {answer.compileFailed && (
        <Banner tone="warning" icon={CircleHelp}>
          The node was not compiled to the end, so a variable that the hierarchy uses may be unset.
        </Banner>
      )}
      {answer.incomplete && (
        <Banner tone="warning" icon={CircleHelp}>
          A placeholder stands in for something that cannot be known offline.
        </Banner>
      )}
      <ol aria-label="Levels" className={styles.levels}>
        {answer.steps.map((step, index) => (
          <Level key={index} step={step} />
        ))}
      </ol>
    </PanelBody>
  );
}

function Answer({ answer: { found, value, strategy, options } }: { answer: LookupAnswer }): ReactNode {
  if (!found) return <EmptyState icon={Braces} title="No value" />;
  return (
    <PanelBody role="group" aria-label="Answer" className={styles.answer}>
      <p>
        {STRATEGIES[strategy]} <PlaceLink place={options} />
      </p>
      <pre>{showJson(value, 2)}</pre>
    </PanelBody>
  );
}

function Level({ step }: { step: LookupStep }): ReactNode {
  const { layer, level, template, location, outcome, value, place, notes, dropped } = step;
  const label = OUTCOME_WORDS[outcome];
  const tone = TONES[outcome];
  return (
    <li data-outcome={outcome}>
      <div className={styles.level}>
        <Truncated className={styles.name} title={level}>
          {level}
          {layer !== 'environment' && ` (${layer})`}
        </Truncated>
        <Truncated className={styles.location} title={template}>
          {place?.file ? <PlaceLink place={place} /> : location}
        </Truncated>
        {tone ? <Badge tone={tone}>{label}</Badge> : label}
      </div>
      {value !== undefined && <code className={styles.value}>{shorten(showJson(value), LONGEST_VALUE)}</code>}
      {dropped.map((lost, index) => (
        <p key={index}>
          The merge dropped{' '}
          <code>
            {lost.path && `${lost.path}: `}
            {shorten(showJson(lost.value), LONGEST_VALUE)}
          </code>
        </p>
      ))}
      {notes.map((note) => (
        <p key={note}>
          <Prose text={note} />
        </p>
      ))}
    </li>
  );
}
