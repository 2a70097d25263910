import { useState, type ReactNode } from 'react';
import type { ComparisonRequest } from '../../src-shared/api/compare';
import { parseFactOverrides, spellFactOverrides } from '../../src-shared/diff/fact-overrides';
import { FILTER_NAMES, IGNORE_NOTHING, splitRules, type FilterName } from '../../src-shared/diff/options';
import { messageOf } from '../../src-shared/failure';
import { useWorkbench } from '../store';
import { Button, Checkbox, Dialog, Field, Picker, TextInput } from '../ui';
import styles from './compare.module.css';
import { chooseComparison } from './comparison-store';

const FILTER_LABELS: Partial<Record<FilterName, string>> = {
  YAML: 'YAML files that hold the same data',
  JSON: 'JSON files that hold the same data',
  SingleItemArray: 'A value and an array of just that value',
  EquivalentArrayNoDatatypes: 'Numbers and their text in arrays',
  AbsentFile: 'Other attributes of a file that becomes absent',
};

export function OptionsDialog({
  request,
  onClose,
}: {
  request: ComparisonRequest;
  onClose: () => void;
}): ReactNode {
  const knownNodes = useWorkbench((state) => state.nodes);
  const { ignoring = IGNORE_NOTHING } = request;
  const [node, setNode] = useState(request.nodes?.[0] ?? '');
  const [fromNode, setFromNode] = useState(request.from.node ?? '');
  const [factsSource, setFactsSource] = useState(request.to.facts ?? '');
  const [facts, setFacts] = useState(spellFactOverrides(request.to.factOverrides ?? {}).join('; '));
  const [rules, setRules] = useState(ignoring.rules.join(', '));
  const [filters, setFilters] = useState(ignoring.filters);
  const [error, setError] = useState<string>();
  const nodeChoices = (none: string): { value: string; label: string }[] => [
    { value: '', label: none },
    ...(knownNodes ?? []).map((name) => ({ value: name, label: name })),
  ];

  function apply(): void {
    try {
      const overrides = facts
        .split(';')
        .map((text) => text.trim())
        .filter(Boolean);
      chooseComparison({
        ...request,
        from: { ...request.from, node: fromNode || undefined },
        to: {
          ...request.to,
          facts: factsSource.trim() || undefined,
          factOverrides: overrides.length > 0 ? parseFactOverrides(overrides) : undefined,
        },
        nodes: node ? [node] : undefined,
        ignoring: { ...ignoring, rules: splitRules(rules), filters },
      });
      onClose();
    } catch (fault) {
      setError(messageOf(fault));
    }
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={apply}>
        Compare
      </Button>
    </>
  );
  return (
    <Dialog title="What to compare" onClose={onClose} footer={footer} width={520}>
      <div className={styles.form}>
        <div className={styles.pair}>
          <Field label="Node">
            <Picker label="Node" choices={nodeChoices('Every node')} value={node} onChange={setNode} />
          </Field>
          <Field label="On the old side">
            <Picker
              label="On the old side"
              choices={nodeChoices('The same node')}
              value={fromNode}
              onChange={setFromNode}
            />
          </Field>
        </div>
        <Field label="Facts on the new side" hint="A preset, or a file or folder in the codebase.">
          <TextInput
            label="Facts on the new side"
            placeholder="The node's own"
            value={factsSource}
            onChange={setFactsSource}
          />
        </Field>
        <Field label="Changed facts on the new side" error={error}>
          <TextInput
            label="Changed facts on the new side"
            placeholder="datacenter=fra; os.release.major=(string)12"
            value={facts}
            onChange={setFacts}
          />
        </Field>
        <Field label="Ignore" hint="What is ignored is still counted.">
          <TextInput
            label="Ignore"
            placeholder="File[/tmp/*], *[*]::parameters::tag"
            value={rules}
            onChange={setRules}
          />
        </Field>
        <Field label="Also ignore">
          {FILTER_NAMES.map((name) => {
            const label = FILTER_LABELS[name];
            const set = (on: boolean): void =>
              setFilters(on ? [...filters, name] : filters.filter((other) => other !== name));
            return (
              label && <Checkbox key={name} label={label} checked={filters.includes(name)} onChange={set} />
            );
          })}
        </Field>
      </div>
    </Dialog>
  );
}
