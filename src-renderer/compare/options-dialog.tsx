import { useState, type ReactNode } from 'react';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import { FILTER_NAMES, IGNORE_NOTHING, splitRules, type FilterName } from '../../src-shared/diff/options';
import { Button, Checkbox, Dialog, Field, TextInput } from '../ui';
import styles from './compare.module.css';
import { chooseComparison } from './comparison-store';
import { faultIn, fieldsOf, NodePicker, SideForm, withFields } from './side-form';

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
  const { ignoring = IGNORE_NOTHING } = request;
  const [node, setNode] = useState(request.nodes?.[0] ?? '');
  const [from, setFrom] = useState(fieldsOf(request.from));
  const [to, setTo] = useState(fieldsOf(request.to));
  const [rules, setRules] = useState(ignoring.rules.join(', '));
  const [filters, setFilters] = useState(ignoring.filters);

  function apply(): void {
    chooseComparison({
      ...request,
      from: withFields(request.from, from),
      to: withFields(request.to, to),
      nodes: node ? [node] : undefined,
      ignoring: { ...ignoring, rules: splitRules(rules), filters },
    });
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={Boolean(faultIn(from) ?? faultIn(to))} onClick={apply}>
        Compare
      </Button>
    </>
  );
  return (
    <Dialog title="What to compare" onClose={onClose} footer={footer} width={680}>
      <div className={styles.form}>
        <Field label="Node">
          <NodePicker label="Node" none="Every node" value={node} onChange={setNode} />
        </Field>
        <div className={styles.pair}>
          <SideForm side="old" fields={from} onChange={setFrom} />
          <SideForm side="new" fields={to} onChange={setTo} />
        </div>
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
