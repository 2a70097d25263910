import { Server } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { refOf, shownRef, type CatalogOutline } from '../../src-shared/catalog';
import { useRequest } from '../api/use-request';
import { fileIcon, resourceIcon } from '../ui/icons';
import { catalogOf, chooseNode, openPlace, revealResource, useWorkbench } from '../store';
import { baseName, folderOf, fuzzyFilter, showDialog } from '../ui';
import { ChoiceList, type Choice } from '../ui/choice-list';
import { Modal } from '../ui/dialog';
import styles from './palette.module.css';
import { availableCommands, runCommand, shortcutOf } from './registry';

type Action = () => unknown;

/** `text` is what the query is matched against, where that is more than the label. */
type Entry = Choice<Action> & { text?: string };

const MODES = { '': 'files', '>': 'commands', '@': 'resources', '#': 'nodes' };
type Prefix = keyof typeof MODES;
const PREFIXES = Object.keys(MODES) as Prefix[];

export async function openPalette(prefix: Prefix): Promise<void> {
  const action = await showDialog<Action>((close) => <Palette initial={prefix} close={close} />);
  // Only once the dialog has given the focus back, or it would take it from whatever the action shows.
  if (action) requestAnimationFrame(action);
}

const fileEntries = (files: readonly string[], line?: number): Entry[] =>
  files.map((file) => ({
    value: () => openPlace({ file, line }),
    label: baseName(file),
    detail: folderOf(file),
    text: file,
    icon: fileIcon(file),
  }));

const commandEntries = (): Entry[] =>
  availableCommands().map(({ id, title, icon }) => ({
    value: () => runCommand(id),
    label: title,
    icon,
    trailing: shortcutOf(id),
  }));

const resourceEntries = (catalog?: CatalogOutline): Entry[] =>
  (catalog?.resources ?? []).map((resource) => ({
    value: () => revealResource(refOf(resource), 'link'),
    label: shownRef(refOf(resource), catalog?.nodePattern),
    icon: resourceIcon(resource.type),
  }));

const nodeEntries = (nodes: readonly string[]): Entry[] =>
  nodes.map((node) => ({ value: () => chooseNode(node), label: node, icon: Server }));

function Palette({ initial, close }: { initial: Prefix; close: (action?: Action) => void }): ReactNode {
  const [query, setQuery] = useState<string>(initial);
  const prefix = PREFIXES.find((mark) => mark && query.startsWith(mark)) ?? '';
  const [, words = '', line] = /^(.*?)(?::(\d+))?$/.exec(query.slice(prefix.length)) ?? [];
  const entries = useEntries(prefix, line ? Number(line) : undefined);
  const sought = prefix ? query.slice(1) : words;
  const matches = useMemo(
    () => fuzzyFilter(entries, sought, (entry) => entry.text ?? entry.label),
    [entries, sought],
  );
  return (
    <Modal label="Go to" className={styles.palette} onClose={close}>
      <ChoiceList
        label={`Search ${MODES[prefix]}`}
        placeholder="Go to a file, or to file:line"
        choices={matches}
        query={query}
        onQuery={setQuery}
        onPick={close}
      />
      <p className={styles.modes}>
        {PREFIXES.map((mark) => (
          <span key={mark} data-current={mark === prefix}>
            {mark && <kbd>{mark}</kbd>}
            {MODES[mark]}
          </span>
        ))}
      </p>
    </Modal>
  );
}

function useEntries(prefix: Prefix, line?: number): Entry[] {
  const isOpen = useWorkbench((state) => state.codebase !== undefined);
  const rev = useWorkbench((state) => state.rev);
  const nodes = useWorkbench((state) => state.nodes);
  const catalog = useWorkbench(catalogOf);
  const files = useRequest('files/all', isOpen && prefix === '' ? { rev } : undefined).value;
  return useMemo(() => {
    if (prefix === '>') return commandEntries();
    if (prefix === '@') return resourceEntries(catalog);
    if (prefix === '#') return nodeEntries(nodes ?? []);
    return fileEntries(files ?? [], line);
  }, [prefix, catalog, nodes, files, line]);
}
