import { Copy, Download } from 'lucide-react';
import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import type { ExportedGraph } from '../../src-shared/api/graph';
import {
  GRAPH_FORMAT_NAMES,
  GRAPH_FORMATS,
  nameOfExport,
  type GraphFormat,
} from '../../src-shared/graph/formats';
import type { Graph } from '../../src-shared/graph/graph';
import { ALL_LEVELS, NO_FILTERS, type ViewOptions } from '../../src-shared/graph/options';
import { call } from '../api';
import { saveFile } from '../api/save-file';
import { useRemembered, useWorkbench } from '../store';
import { Button, Dialog, ErrorState, Field, Tabs, TextInput, toast, toastError, useAsync } from '../ui';
import { ExportPreview } from './export-preview';
import styles from './export.module.css';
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

const HINTS: Partial<Record<GraphFormat, string>> = {
  atlas: 'A PDF with an overview, a page for each module or class, and an index.',
  html: 'One file in which boxes open, close and can be searched.',
};

/** In an atlas and in HTML the reader goes on from an overview. */
const wholeGraph = (options: ViewOptions, format: GraphFormat): ViewOptions => ({
  ...withScope(options, { kind: 'everything' }),
  filters: NO_FILTERS,
  depth: format === 'atlas' || format === 'html' ? undefined : ALL_LEVELS,
});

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

/** Long enough that a title is not drawn anew for each letter. */
const TYPING_PAUSE_MS = 400;

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** The file is made as soon as it is chosen, so what is saved is what the preview showed. */
export function ExportDialog({ graph, options, revision, onClose }: ExportDialogProps): ReactNode {
  const [format, setFormat] = useRemembered<GraphFormat>('user', 'graph.export-format', 'svg');
  const [theme, setTheme] = useState(() => useWorkbench.getState().theme);
  const [extent, setExtent] = useState<'view' | 'whole'>('view');
  const [typed, setTyped] = useState('');
  const title = useSettled(typed.trim());
  const view = useMemo(
    () => (extent === 'whole' ? wholeGraph(options, format) : options),
    [extent, options, format],
  );
  const load = useCallback(
    (signal: AbortSignal) =>
      call(
        'graph/export',
        { graph, view, format, theme, revision, title: title || undefined, withPreview: true },
        { signal },
      ),
    [graph, view, format, theme, revision, title],
  );
  const { value, error, loading, reload } = useAsync(load);
  const file = loading || title !== typed.trim() ? undefined : value;
  const name = nameOfExport(graph.node, view, format, theme);

  const finish = (action: (ready: ExportedGraph) => Promise<void>): void => {
    if (file) action(file).then(onClose, toastError);
  };
  const footer = (
    <>
      <Button
        icon={Copy}
        disabled={!file || format === 'pdf' || format === 'atlas'}
        onClick={() => finish(copy)}
      >
        Copy
      </Button>
      <Button
        variant="primary"
        icon={Download}
        disabled={!file}
        onClick={() => finish(({ content, encoding }) => saveFile(name, content, encoding))}
      >
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Export graph" width={940} onClose={onClose} footer={footer}>
      <div className={styles.export}>
        <div className={styles.form}>
          <Field label="Format" hint={HINTS[format]}>
            <Tabs label="Format" variant="segmented" tabs={FORMATS} value={format} onChange={setFormat} />
          </Field>
          <Field label="Content" hint={extent === 'whole' && 'Every resource, opened as far as can be read.'}>
            <Tabs label="Content" variant="segmented" tabs={EXTENTS} value={extent} onChange={setExtent} />
          </Field>
          <Field label="Colours">
            <Tabs label="Colours" variant="segmented" tabs={THEMES} value={theme} onChange={setTheme} />
          </Field>
          <Field label="Title">
            <TextInput label="Title" placeholder={graph.node} value={typed} onChange={setTyped} />
          </Field>
        </div>
        {error ? (
          <ErrorState title="It cannot be drawn" error={error} onRetry={reload} />
        ) : (
          <ExportPreview name={name} file={file} />
        )}
      </div>
    </Dialog>
  );
}
