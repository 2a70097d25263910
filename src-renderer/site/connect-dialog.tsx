import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ImportRequest } from '../../src-shared/api/site';
import {
  CURL_COMMANDS,
  describeFactsSetAside,
  describeProgress,
  SITE_SIDE,
  type ImportProgress,
} from '../../src-shared/site';
import { countOf } from '../../src-shared/wording';
import { api } from '../api';
import { showComparison } from '../compare/comparison-store';
import { chooseNode, useWorkbench } from '../store';
import {
  Button,
  Checkbox,
  Dialog,
  Field,
  Progress,
  showDialog,
  Tabs,
  TextInput,
  toast,
  type Tab,
} from '../ui';
import styles from './site.module.css';

type Way = 'server' | 'files';
type Form = Partial<Record<'url' | 'cacert' | 'cert' | 'key' | 'token' | 'filter' | 'folder', string>>;

const WAYS: Tab<Way>[] = [
  { id: 'server', label: 'From the server' },
  { id: 'files', label: 'From saved files' },
];

export const showDrift = (): void => showComparison({ from: { catalog: SITE_SIDE }, to: {} });

/** The fleet has been replaced, and the chosen node may not be in it. */
export async function leaveVanishedNode(): Promise<void> {
  const { node = '', rev } = useWorkbench.getState();
  const outcome = await api.request('codebase/nodes', { rev });
  const nodes = outcome.ok ? outcome.value.nodes : [];
  if (nodes[0] !== undefined && !nodes.includes(node)) chooseNode(nodes[0]);
}

/** `start` fills in what the last snapshot remembers. */
export const connectToPuppetDb = (start: Form = {}): unknown =>
  showDialog((close) => <ConnectDialog start={start} onClose={close} />);

function sourceOf(way: Way, form: Form): ImportRequest['from'] | undefined {
  const filled = Object.entries(form).flatMap(([name, text = '']) =>
    text.trim() ? [[name, text.trim()]] : [],
  );
  const { url, folder, ...rest } = Object.fromEntries(filled) as Form;
  if (way === 'files') return folder === undefined ? undefined : { paths: [folder] };
  return url === undefined ? undefined : { url, ...rest };
}

function ConnectDialog({ start, onClose }: { start: Form; onClose: () => void }): ReactNode {
  const [way, setWay] = useState<Way>('server');
  const [form, setForm] = useState(start);
  const [classifier, setClassifier] = useState(false);
  const [progress, setProgress] = useState<ImportProgress>();
  const [error, setError] = useState<string>();
  const running = useRef<AbortController>(undefined);
  const from = sourceOf(way, form);
  useEffect(() => () => running.current?.abort(), []);

  async function take(): Promise<void> {
    if (!from || progress) return;
    const { signal } = (running.current = new AbortController());
    setError(undefined);
    setProgress({ stage: way === 'server' ? 'nodes' : 'files', done: 0, total: 0 });
    const outcome = await api.request(
      'site/import',
      { from, classifier },
      { signal, onProgress: setProgress },
    );
    setProgress(undefined);
    if (!outcome.ok) return setError(signal.aborted ? undefined : outcome.failure.message);
    const action = outcome.value.catalogs > 0 ? { label: 'Show drift', run: showDrift } : undefined;
    const taken = `Took a snapshot of ${countOf(outcome.value.nodes, 'node')}.`;
    toast([taken, ...describeFactsSetAside(outcome.value)].join(' '), { tone: 'success', action });
    onClose();
    await leaveVanishedNode();
  }

  const input = (name: keyof Form, label: string, placeholder: string, hint?: string): ReactNode => (
    <Field label={label} hint={hint}>
      <TextInput
        label={label}
        type={name === 'token' ? 'password' : 'text'}
        placeholder={placeholder}
        disabled={progress !== undefined}
        value={form[name] ?? ''}
        onChange={(text) => setForm({ ...form, [name]: text })}
        onKeyDown={({ key }) => key === 'Enter' && void take()}
      />
    </Field>
  );
  return (
    <Dialog
      title="Connect to PuppetDB"
      width={640}
      onClose={onClose}
      footer={
        <>
          <Button onClick={progress ? () => running.current?.abort() : onClose}>
            {progress ? 'Stop' : 'Cancel'}
          </Button>
          <Button variant="primary" disabled={!from || progress !== undefined} onClick={take}>
            Take a snapshot
          </Button>
        </>
      }
    >
      <div className={styles.form}>
        <Tabs
          label="Source"
          tabs={WAYS}
          value={way}
          onChange={(next) => {
            setWay(next);
            setError(undefined);
          }}
        />
        {way === 'server' ? (
          <>
            {input(
              'url',
              'Address',
              'https://puppetdb.example.com:8081',
              'Catwalk only reads, and stores no key or token.',
            )}
            <div className={styles.pairs}>
              {input('cacert', "The CA's certificate", '/path/to/ca.pem')}
              {input('token', 'Token', 'In place of a certificate')}
              {input('cert', 'Client certificate', '/path/to/cert.pem')}
              {input('key', 'Its key', '/path/to/key.pem')}
            </div>
            {input(
              'filter',
              'Only these nodes',
              'facts.datacenter = "ams"',
              'A condition in PQL. Empty means every active node.',
            )}
          </>
        ) : (
          <>
            <p>Run these on PuppetDB&apos;s server, and copy the files to a folder here.</p>
            <pre className={styles.commands}>{CURL_COMMANDS.join('\n')}</pre>
            {input(
              'folder',
              'Folder or file',
              '/path/to/folder',
              "A server's cached facts and nodes will do too.",
            )}
          </>
        )}
        <Checkbox
          label="A classifier is in use: recover its classes from the catalogs"
          checked={classifier}
          onChange={setClassifier}
        />
        {progress && (
          <div role="status" className={styles.progress}>
            {describeProgress(progress)}
            <Progress label="Import" value={progress.done} max={Math.max(progress.total, 1)} />
          </div>
        )}
        {error && (
          <p role="alert" className={styles.error}>
            {error}
          </p>
        )}
      </div>
    </Dialog>
  );
}
