import { Copy, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ExportedGraph } from '../../src-shared/api/graph';
import { GRAPH_FORMAT_NAMES, GRAPH_FORMATS, type GraphFormat } from '../../src-shared/graph/formats';
import type { Graph } from '../../src-shared/graph/graph';
import { ALL_LEVELS, NO_FILTERS, type ViewOptions } from '../../src-shared/graph/options';
import { call } from '../api';
import { saveFile } from '../api/save-file';
import { useRemembered, useWorkbench } from '../store';
import { Button, Dialog, Field, Tabs, TextInput, toast, toastError } from '../ui';
import styles from './overlays.module.css';
import { withScope } from './view-changes';

interface ExportDialogProps {
  graph: Graph;
  options: ViewOptions;
  revision: string | undefined;
  onClose: () => void;
}

const FORMATS = GRAPH_FORMAT_NAMES.map((id) => ({ id, label: GRAPH_FORMATS[id].name }));
const EXTENTS = [
  { id: 'view', label: 'Current view' },
  { id: 'whole', label: 'Whole graph' },
] as const;
const THEMES = [
  { id: 'light', label: 'Light' },
  { id: 'dark', label: 'Dark' },
] as const;

async function copy({ content, encoding }: ExportedGraph): Promise<void> {
  if (encoding === 'utf8') await navigator.clipboard.writeText(content);
  else {
    const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    await navigator.clipboard.write([
      new ClipboardItem({ 'image/png': new Blob([bytes], { type: 'image/png' }) }),
    ]);
  }
  toast('Copied the graph', { tone: 'success' });
}

export function ExportDialog({ graph, options, revision, onClose }: ExportDialogProps): ReactNode {
  const [format, setFormat] = useRemembered<GraphFormat>('user', 'graph.export-format', 'svg');
  const [theme, setTheme] = useState(() => useWorkbench.getState().theme);
  const [extent, setExtent] = useState<'view' | 'whole'>('view');
  const [title, setTitle] = useState('');
  const [busy, setBusy] = useState<'save' | 'copy'>();

  async function run(action: 'save' | 'copy'): Promise<void> {
    const whole = { ...withScope(options, { kind: 'everything' }), filters: NO_FILTERS, depth: ALL_LEVELS };
    const view = extent === 'whole' ? whole : options;
    setBusy(action);
    try {
      const file = await call('graph/export', {
        graph,
        view,
        format,
        theme,
        revision,
        title: title.trim() || undefined,
      });
      const name = `${graph.node.replace(/[^\w.-]+/g, '-').slice(0, 200)}.${GRAPH_FORMATS[format].endings[0]}`;
      await (action === 'copy' ? copy(file) : saveFile(name, file.content, file.encoding));
      for (const notice of file.notices) toast(notice);
      onClose();
    } catch (error) {
      toastError(error);
      setBusy(undefined);
    }
  }

  const footer = (
    <>
      <Button
        icon={Copy}
        busy={busy === 'copy'}
        disabled={format === 'pdf' || busy === 'save'}
        onClick={() => void run('copy')}
      >
        Copy
      </Button>
      <Button
        variant="primary"
        icon={Download}
        busy={busy === 'save'}
        disabled={busy === 'copy'}
        onClick={() => void run('save')}
      >
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Export graph" onClose={onClose} footer={footer}>
      <div className={styles.form}>
        <Field label="Format">
          <Tabs label="Format" variant="segmented" tabs={FORMATS} value={format} onChange={setFormat} />
        </Field>
        <Field label="Content" hint={extent === 'whole' && 'Every resource, with every container open.'}>
          <Tabs label="Content" variant="segmented" tabs={EXTENTS} value={extent} onChange={setExtent} />
        </Field>
        <Field label="Colours">
          <Tabs label="Colours" variant="segmented" tabs={THEMES} value={theme} onChange={setTheme} />
        </Field>
        <Field label="Title">
          <TextInput label="Title" placeholder={graph.node} value={title} onChange={setTitle} />
        </Field>
      </div>
    </Dialog>
  );
}
