import { Columns2, FileCode, FileX, Lock } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode, type RefCallback } from 'react';
import type { FileOnNode } from '../../src-shared/editor';
import { FailureError } from '../../src-shared/failure';
import { call } from '../api';
import { registerCommands, shortcutOf } from '../commands/registry';
import { useRemembered, useWorkbench } from '../store';
import {
  Badge,
  EmptyState,
  ErrorState,
  IconButton,
  LoadingState,
  Panel,
  Spacer,
  Split,
  Truncated,
  useAsync,
} from '../ui';
import { CodeView } from './code-view';
import { CollisionBanner } from './collision-banner';
import { FILE_COMMANDS } from './commands';
import type { Document } from './documents/document';
import { loadDocument } from './documents/registry';
import { useEditor } from './editor-state';
import styles from './editor.module.css';
import { FoundList } from './features/found-list';
import { useMarkers } from './features/markers';
import { registerProviders } from './features/providers';
import { RenderedOutput } from './features/rendered-output';
import { editorReady } from './session';
import { TabBar } from './tab-bar';

// These stay while the pane is put away, so that unsaved edits can still be saved.
registerCommands(FILE_COMMANDS);
registerProviders();

export function EditorPanel(): ReactNode {
  useEffect(() => void editorReady(), []);
  const path = useWorkbench((state) => state.activeFile);
  const found = useEditor((state) => state.found);
  if (path === undefined) {
    return (
      <Panel label="Editor">
        <EmptyState icon={FileCode} title="No file is open">
          Choose one in the file tree, click a box in the graph, or press {shortcutOf('quick-open')}.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <Panel label="Editor">
      <TabBar />
      <ActiveFile path={path} />
      {found && <FoundList {...found} />}
    </Panel>
  );
}

function ActiveFile({ path }: { path: string }): ReactNode {
  const rev = useWorkbench((state) => state.rev);
  const diskVersion = useWorkbench((state) => state.diskVersion);
  const load = useCallback(() => loadDocument(path, rev), [path, rev]);
  const { value: document, error, reload } = useAsync(load, diskVersion);
  if (error instanceof FailureError && (error.code === 'no-such-file' || error.code === 'binary-file')) {
    return (
      <EmptyState icon={FileX} title="Nothing to show">
        {error.message}
      </EmptyState>
    );
  }
  if (error) return <ErrorState title="This file cannot be opened" error={error} onRetry={reload} />;
  return document ? <DocumentView document={document} /> : <LoadingState />;
}

function DocumentView({ document }: { document: Document }): ReactNode {
  const { path, rev } = document;
  const node = useWorkbench((state) => state.node);
  const onNode = useFileOnNode(document);
  const [showsOutput, setShowsOutput] = useRemembered('user', 'editor.showsOutput', true);
  const renderings = onNode?.renderings ?? [];
  const [isWide, measure] = useIsWide();
  useMarkers(document);

  const source = (
    <div className={styles.body}>
      <CodeView document={document} onNode={onNode} />
    </div>
  );
  return (
    <>
      <div className={styles.strip}>
        <Truncated muted title={path}>
          {path}
        </Truncated>
        <Spacer />
        {onNode?.used === false && /\.(?:pp|epp|erb|e?yaml)$/.test(path) && (
          <Badge title={`Compiling ${node} does not read this file`}>Not used by this node</Badge>
        )}
        {document.isReadOnly && <Badge icon={Lock}>{rev ?? 'Read-only'}</Badge>}
        {renderings.length > 0 && (
          <IconButton
            icon={Columns2}
            label="Show the rendered output"
            pressed={showsOutput}
            onClick={() => setShowsOutput(!showsOutput)}
          />
        )}
      </div>
      <CollisionBanner document={document} />
      <div ref={measure} className={styles.body}>
        <Split
          id="template"
          direction={isWide ? 'horizontal' : 'vertical'}
          panes={[
            { id: 'source', content: source },
            {
              id: 'rendered-output',
              content: <RenderedOutput key={path} path={path} renderings={renderings} />,
              size: '50%',
              hidden: !showsOutput || renderings.length === 0,
            },
          ]}
        />
      </div>
    </>
  );
}

/** Undefined until the answer is for this very file, node and text. */
function useFileOnNode(document: Document): FileOnNode | undefined {
  const node = useWorkbench((state) => state.node);
  const compileVersion = useWorkbench((state) => state.compileVersion);
  const load = useCallback(
    async (signal: AbortSignal) => {
      const { path, rev } = document;
      const onNode =
        node === undefined ? undefined : await call('editor/on-node', { path, rev, node }, { signal });
      return { document, node, onNode };
    },
    [document, node],
  );
  const { value } = useAsync(load, compileVersion);
  return value?.document === document && value.node === node ? value.onNode : undefined;
}

const WIDE_ENOUGH_FOR_TWO = 720;

function useIsWide(): [boolean, RefCallback<HTMLElement>] {
  const [isWide, setIsWide] = useState(false);
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setIsWide(element.clientWidth >= WIDE_ENOUGH_FOR_TWO));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [isWide, measure];
}
