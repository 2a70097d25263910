import { useState, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/failure';
import { api, call } from '../api';
import { useRequest } from '../api/use-request';
import { chooseNode, useWorkbench } from '../store';
import { Button, Dialog, Field, Picker, showDialog, TextInput } from '../ui';
import { changeNode } from './changes';
import styles from './settings.module.css';

export const addNode = (): unknown => showDialog((close) => <AddNodeDialog onClose={close} />);

/** A node that was left out of lists may come back, but only as it was. */
async function requireNewName(certname: string, isDescribed: boolean): Promise<void> {
  const [listed, { effective }] = await Promise.all([
    api.request('codebase/nodes', {}),
    call('settings/read', {}),
  ]);
  const described = Object.entries(effective.nodes ?? {}).filter(([, { hidden }]) => isDescribed || !hidden);
  const taken = [...(listed.ok ? listed.value.nodes : []), ...described.map(([name]) => name)];
  if (taken.some((name) => name.toLowerCase() === certname))
    throw new Error(
      `${certname} is a node already. Choose another name, or change it in Settings → This node.`,
    );
}

function AddNodeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const presets = useWorkbench(({ settings }) => settings?.presets);
  const team = useWorkbench(({ settings }) => settings?.team);
  const { value: classes = [] } = useRequest('settings/classes', {});
  const [name, setName] = useState('');
  const [picked, setPicked] = useState('');
  const [facts, setFacts] = useState('');
  const [error, setError] = useState<string>();
  const suggested = picked && `${picked.replace(/^roles?::/, '').replace(/::|_/g, '-')}.example.com`;
  const certname = name.trim().toLowerCase() || suggested;
  async function add(): Promise<void> {
    try {
      await requireNewName(certname, Boolean(picked || facts));
      await changeNode(certname, (own) => ({
        ...own,
        hidden: team?.nodes?.[certname]?.hidden ? false : undefined,
        ...(facts && { facts }),
        ...(picked && { classes: { [picked]: {} }, ignoreNodeDefinitions: true }),
      }));
      chooseNode(certname);
      onClose();
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  }
  const classChoices = [
    { value: '', label: 'As the node definitions say' },
    ...classes.map((value) => ({ value, label: value })),
  ];
  const factChoices = [
    { value: '', label: 'The same as other nodes without their own' },
    ...(presets ?? []).map(({ id, title }) => ({ value: id, label: title })),
  ];
  return (
    <Dialog
      title="Add a node"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={!certname} onClick={add}>
            Add
          </Button>
        </>
      }
    >
      <div className={styles.form}>
        <Field label="Certname" error={error}>
          <TextInput
            label="Certname"
            autoFocus
            placeholder={suggested || 'web01.example.com'}
            value={name}
            onChange={setName}
            onKeyDown={({ key }) => key === 'Enter' && certname && void add()}
          />
        </Field>
        <Field label="Role or class" hint="A class that is picked here is compiled on its own.">
          <Picker
            label="Role or class"
            choices={classChoices}
            value={picked}
            onChange={setPicked}
            placeholder={picked}
            typedChoice={(value) => ({ value, label: value })}
          />
        </Field>
        <Field label="Facts">
          <Picker label="Facts" choices={factChoices} value={facts} onChange={setFacts} />
        </Field>
      </div>
    </Dialog>
  );
}
