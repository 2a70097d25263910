import { ArrowLeft, ArrowRight, TriangleAlert, X } from 'lucide-react';
import { createElement, useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useWorkbench } from '../store';
import { baseName, classNames, IconButton, toastError } from '../ui';
import { fileIcon } from '../ui/icons';
import { useEditor } from './editor-state';
import { goBack, goForward } from './history';
import styles from './tab-bar.module.css';
import { distinguishingFolder } from './tab-labels';
import { activateTab, closeTab, keepTab, stepThroughTabs } from './tabs';

export function TabBar(): ReactNode {
  const { tabs, canGoBack, canGoForward } = useEditor();
  return (
    <div className={styles.bar}>
      <div
        role="tablist"
        aria-label="Open files"
        className={styles.tabs}
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {tabs.map((path) => (
          <FileTab key={path} path={path} folder={distinguishingFolder(path, tabs)} />
        ))}
      </div>
      <IconButton icon={ArrowLeft} label="Go back" disabled={!canGoBack} onClick={goBack} />
      <IconButton icon={ArrowRight} label="Go forward" disabled={!canGoForward} onClick={goForward} />
    </div>
  );
}

function FileTab({ path, folder }: { path: string; folder: string | undefined }): ReactNode {
  const isActive = useWorkbench((state) => state.activeFile === path);
  const isUnsaved = useWorkbench((state) => state.unsavedFiles.includes(path));
  const collides = useEditor((state) => state.collisions[path] !== undefined);
  const isPreview = useEditor((state) => state.previewTab === path);
  const element = useRef<HTMLDivElement>(null);
  const close = (): void => void closeTab(path).catch(toastError);

  useEffect(() => {
    const tab = element.current;
    if (!isActive || !tab) return;
    tab.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (tab.parentElement?.contains(document.activeElement)) tab.focus();
  }, [isActive]);

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'ArrowLeft' || key === 'ArrowRight') stepThroughTabs(key === 'ArrowLeft' ? -1 : 1);
    else if (key === 'Delete') close();
    else if (key === 'Enter') useEditor.setState({ reveal: { place: { file: path }, focus: true } });
  }

  return (
    <div
      ref={element}
      role="tab"
      title={collides ? `${path} has also changed elsewhere` : path}
      aria-label={[baseName(path), folder, isUnsaved && 'unsaved', collides && 'changed elsewhere']
        .filter(Boolean)
        .join(', ')}
      aria-selected={isActive}
      tabIndex={isActive ? 0 : -1}
      className={classNames(styles.tab, isPreview && styles.preview, isUnsaved && styles.unsaved)}
      onClick={() => {
        useEditor.setState({ reveal: { place: { file: path }, focus: true } });
        activateTab(path);
      }}
      onDoubleClick={() => keepTab(path)}
      onAuxClick={({ button }) => button === 1 && close()}
      onKeyDown={onKeyDown}
    >
      {collides ? (
        <TriangleAlert size={14} className={styles.collision} />
      ) : (
        createElement(fileIcon(path), { size: 14 })
      )}
      <span>{baseName(path)}</span>
      {folder && <span className={styles.folder}>{folder}</span>}
      {/* A tab may hold no control of its own; from the keyboard, Delete closes it. */}
      <span
        title="Close"
        className={styles.close}
        onClick={(event) => {
          event.stopPropagation();
          close();
        }}
      >
        <X size={13} />
      </span>
    </div>
  );
}
