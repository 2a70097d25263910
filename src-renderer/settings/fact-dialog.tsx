import { useId, useState, type ReactNode } from 'react';
import type { Lack } from '../../src-shared/diagnostic';
import { messageOf } from '../../src-shared/failure';
import { someOf } from '../../src-shared/fleet-wording';
import { Button, Checkbox, Dialog, Field, showDialog, TextInput } from '../ui';
import { setEntry, setOnNodes } from './changes';
import styles from './settings.module.css';
import { parseValue, VALUE_HINT, valueText } from './value-text';

interface Props {
  lack: Lack;
  nodes: readonly string[];
  onClose: () => void;
}

export const askForLackingFact = (lack: Lack, nodes: readonly string[]): unknown =>
  showDialog((close) => <FactDialog lack={lack} nodes={nodes} onClose={close} />);

function FactDialog({ lack: { kind, name, choices = [] }, nodes, onClose }: Props): ReactNode {
  const [text, setText] = useState(choices.length === 1 ? valueText(choices[0]) : '');
  const [isForAll, setForAll] = useState(kind === 'fact');
  const [error, setError] = useState<string>();
  const [formId, listId] = [useId(), useId()];

  async function finish(): Promise<void> {
    try {
      const value = parseValue(text.trim());
      await (isForAll ? setEntry('factDefaults', name, value) : setOnNodes(nodes, { kind, name }, value));
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  const label = `Value on ${isForAll ? 'every node that lacks it' : someOf(nodes)}`;
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={!text.trim()}>
        Set
      </Button>
    </>
  );
  return (
    <Dialog title={`Set the ${kind} ${name}`} onClose={onClose} footer={footer}>
      <form
        id={formId}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          void finish();
        }}
      >
        <Field
          label={label}
          hint={choices[0] ? `Hiera has data for ${someOf(choices)}.` : VALUE_HINT}
          error={error}
        >
          <TextInput label={label} value={text} onChange={setText} list={choices[0] && listId} />
        </Field>
        <datalist id={listId}>
          {choices.map((choice) => (
            <option key={choice} value={valueText(choice)} />
          ))}
        </datalist>
        {kind === 'fact' && nodes.length === 1 && (
          <Checkbox
            label={`Only on ${nodes.join()}`}
            checked={!isForAll}
            onChange={(only) => setForAll(!only)}
          />
        )}
      </form>
    </Dialog>
  );
}
