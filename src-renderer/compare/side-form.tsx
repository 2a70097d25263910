import type { ReactNode } from 'react';
import type { SideRequest } from '../../src-shared/api/diff';
import { parseFactOverrides, spellFactOverrides } from '../../src-shared/diff/fact-overrides';
import { messageOf } from '../../src-shared/failure';
import { useWorkbench } from '../store';
import { Field, Picker, TextInput } from '../ui';
import styles from './compare.module.css';

/** What may differ on one side besides its code, as it is typed. */
export interface SideFields {
  node: string;
  facts: string;
  changedFacts: string;
}

export const fieldsOf = ({ node = '', facts = '', factOverrides = {} }: SideRequest): SideFields => ({
  node,
  facts,
  changedFacts: spellFactOverrides(factOverrides).join('; '),
});

/** Fails with `usage` if the changed facts cannot be read. */
export function withFields(side: SideRequest, { node, facts, changedFacts }: SideFields): SideRequest {
  const overrides = changedFacts
    .split(';')
    .map((text) => text.trim())
    .filter(Boolean);
  return {
    ...side,
    node: node || undefined,
    facts: facts.trim() || undefined,
    factOverrides: overrides.length > 0 ? parseFactOverrides(overrides) : undefined,
  };
}

export function faultIn(fields: SideFields): string | undefined {
  try {
    withFields({}, fields);
    return undefined;
  } catch (fault) {
    return messageOf(fault);
  }
}

interface NodePickerProps {
  label: string;
  /** What it means to pick no node. */
  none: string;
  value: string;
  onChange: (node: string) => void;
}

export function NodePicker({ none, ...picker }: NodePickerProps): ReactNode {
  const nodes = useWorkbench((state) => state.nodes) ?? [];
  const choices = [{ value: '', label: none }, ...nodes.map((name) => ({ value: name, label: name }))];
  return <Picker choices={choices} {...picker} />;
}

interface SideFormProps {
  side: 'old' | 'new';
  fields: SideFields;
  onChange: (fields: SideFields) => void;
}

export function SideForm({ side, fields, onChange }: SideFormProps): ReactNode {
  const place = `the ${side} side`;
  return (
    <div className={styles.form}>
      <Field label={`On ${place}`}>
        <NodePicker
          label={`On ${place}`}
          none="The same node"
          value={fields.node}
          onChange={(node) => onChange({ ...fields, node })}
        />
      </Field>
      <Field label={`Facts on ${place}`} hint="A preset, or a file or folder in the codebase.">
        <TextInput
          label={`Facts on ${place}`}
          placeholder="The node's own"
          value={fields.facts}
          onChange={(facts) => onChange({ ...fields, facts })}
        />
      </Field>
      <Field label={`Changed facts on ${place}`} error={faultIn(fields)}>
        <TextInput
          label={`Changed facts on ${place}`}
          placeholder="site=fra; os.release.major=(string)12"
          value={fields.changedFacts}
          onChange={(changedFacts) => onChange({ ...fields, changedFacts })}
        />
      </Field>
    </div>
  );
}
