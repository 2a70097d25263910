import { ChevronsDownUp, Copy, FilePlus, Folder, FolderOpen, FolderPlus, Pencil, Trash2 } from 'lucide-react';
import { useCallback, useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FileEntry } from '../../src-shared/api/files';
import { call } from '../api';
import { labelOf } from '../../src-shared/diagnostic';
import { diagnosticsOf, openPlace, useWorkbench } from '../store';
import {
  ErrorState,
  folderOf,
  IconButton,
  LoadingState,
  Menu,
  SeverityIcon,
  toastError,
  Tree,
  Truncated,
  useAsync,
  type MenuItem,
} from '../ui';
import { fileIcon } from '../ui/icons';
import { createEntry, deleteEntry, renameEntry } from './file-actions';
import styles from './sidebar.module.css';
import { useOpenKeys } from './use-open-keys';

interface Entry extends FileEntry {
  path: string;
  /** Only folders have them; a closed one's are not read. */
  children?: Entry[];
}

async function readFolder(
  folder: string,
  open: ReadonlySet<string>,
  rev: string | undefined,
  signal: AbortSignal,
): Promise<Entry[]> {
  const entries = await call('files/list', { path: folder, rev }, { signal });
  return Promise.all(
    entries.map(async (entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.kind === 'file') return { ...entry, path };
      // One folder that cannot be read must not hide the rest.
      const children = open.has(path) ? await readFolder(path, open, rev, signal).catch(() => []) : [];
      return { ...entry, path, children };
    }),
  );
}

function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [...foldersAbove(folder), folder] : [];
}

const childrenOf = (entry: Entry): Entry[] | undefined => entry.children;

export function FilesTab(): ReactNode {
  const rev = useWorkbench((state) => state.rev);
  const diskVersion = useWorkbench((state) => state.diskVersion);
  const activeFile = useWorkbench((state) => state.activeFile);
  const [open, setOpen] = useOpenKeys('open-folders', ['manifests']);
  const [menu, setMenu] = useState<{ entry: Entry; point: { x: number; y: number } }>();
  const {
    value: roots,
    error,
    reload,
  } = useAsync(
    useCallback((signal: AbortSignal) => readFolder('', open, rev, signal), [open, rev]),
    diskVersion,
  );
  const isOpen = useCallback((entry: Entry) => open.has(entry.path), [open]);
  useEffect(() => setOpen(foldersAbove(activeFile ?? ''), true), [activeFile, setOpen]);

  function create(kind: Entry['kind'], folder = folderOf(activeFile ?? '')): void {
    void createEntry(kind, folder).then((path) => setOpen(foldersAbove(path ?? ''), true));
  }

  function onItemKey(event: KeyboardEvent, { path }: Entry): void {
    if (rev || (event.key !== 'F2' && event.key !== 'Delete')) return;
    event.preventDefault();
    (event.key === 'F2' ? renameEntry : deleteEntry)(path).catch(toastError);
  }

  function menuFor({ kind, path }: Entry): MenuItem[] {
    const folder = kind === 'file' ? folderOf(path) : path;
    const disabled = rev !== undefined;
    return [
      { label: 'New file…', icon: FilePlus, disabled, run: () => create('file', folder) },
      { label: 'New folder…', icon: FolderPlus, disabled, run: () => create('directory', folder) },
      { label: 'Copy path', icon: Copy, run: () => navigator.clipboard.writeText(path).catch(toastError) },
      'separator',
      { label: 'Rename…', icon: Pencil, hint: 'F2', disabled, run: () => renameEntry(path) },
      {
        label: 'Delete…',
        icon: Trash2,
        hint: 'Del',
        disabled,
        run: () => deleteEntry(path).catch(toastError),
      },
    ];
  }

  if (error) return <ErrorState title="The files could not be listed" error={error} onRetry={reload} />;
  if (!roots) return <LoadingState />;
  return (
    <>
      <div className={styles.controls}>
        <Truncated className={styles.caption}>{rev ?? 'Working tree'}</Truncated>
        <IconButton
          icon={FilePlus}
          label="New file"
          disabled={rev !== undefined}
          onClick={() => create('file')}
        />
        <IconButton
          icon={FolderPlus}
          label="New folder"
          disabled={rev !== undefined}
          onClick={() => create('directory')}
        />
        <IconButton
          icon={ChevronsDownUp}
          label="Close all folders"
          onClick={() => setOpen([...open], false)}
        />
      </div>
      <Tree
        label="Files"
        roots={roots}
        keyOf={(entry) => entry.path}
        textOf={(entry) => entry.name}
        childrenOf={childrenOf}
        isOpen={isOpen}
        onToggle={(entry, opened) => setOpen([entry.path], opened)}
        selectedKey={activeFile}
        onSelect={(entry) => entry.kind === 'file' && openPlace({ file: entry.path })}
        onMenu={(entry, point) => setMenu({ entry, point })}
        onItemKey={onItemKey}
        renderItem={(entry) => <FileRow entry={entry} open={isOpen(entry)} />}
      />
      {menu && (
        <Menu
          label={menu.entry.name}
          anchor={menu.point}
          items={menuFor(menu.entry)}
          onClose={() => setMenu(undefined)}
        />
      )}
    </>
  );
}

function FileRow({ entry: { kind, name, path }, open }: { entry: Entry; open: boolean }): ReactNode {
  // A closed folder shows the marks of what it hides.
  const covers = (file?: string): boolean => file === path || (!open && !!file?.startsWith(`${path}/`));
  const unsaved = useWorkbench((state) => state.unsavedFiles.some(covers));
  const severity = useWorkbench((state) =>
    (['error', 'not evaluated', 'warning'] as const).find((worst) =>
      diagnosticsOf(state).some((found) => labelOf(found) === worst && covers(found.file)),
    ),
  );
  const folderIcon = open ? FolderOpen : Folder;
  const Icon = kind === 'file' ? fileIcon(name) : folderIcon;
  return (
    <>
      <Icon size={14} className={name.endsWith('.pp') ? styles.strongIcon : styles.icon} />
      <Truncated title={path}>{name}</Truncated>
      <span className={styles.trailing}>
        {unsaved && <span role="img" aria-label="unsaved" className={styles.unsaved} />}
        {severity && <SeverityIcon severity={severity} size={12} />}
      </span>
    </>
  );
}
