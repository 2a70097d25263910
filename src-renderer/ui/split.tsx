import { Fragment, type ReactNode } from 'react';
import {
  Group,
  Panel,
  Separator,
  useDefaultLayout,
  type LayoutStorage,
  type PanelProps,
} from 'react-resizable-panels';
import { recall, remember } from '../store/memory';
import styles from './split.module.css';

interface Pane {
  id: string;
  content: ReactNode;
  /** Pixels, or a text such as `'40%'`. Leave it out for the pane that takes the rest. */
  size?: number | string;
  minSize?: number;
  hidden?: boolean;
  /** Only its toolbar shows. For a pane of a vertical split. */
  folded?: boolean;
}

interface SplitProps {
  /** The sizes that the user drags to are remembered under this name. */
  id: string;
  direction?: 'horizontal' | 'vertical';
  panes: readonly Pane[];
}

const paneSizes: LayoutStorage = {
  getItem: (key) => recall<string | null>('user', key, null),
  setItem: (key, value) => remember('user', key, value),
};

/** `--header-height`. */
const TOOLBAR_HEIGHT = 36;

/** Sizes are kept for each set of names, so a pane that asks for another size gets it, and later the one that it had. */
const nameOf = ({ id, size, folded }: Pane): string =>
  [id, folded ? 'folded' : size].filter(Boolean).join('-');

function sizingOf({ size, minSize = 120, folded }: Pane): PanelProps {
  if (folded) return { defaultSize: TOOLBAR_HEIGHT, minSize: TOOLBAR_HEIGHT, maxSize: TOOLBAR_HEIGHT };
  return {
    defaultSize: size,
    minSize,
    groupResizeBehavior: typeof size === 'number' ? 'preserve-pixel-size' : undefined,
  };
}

export function Split({ id, direction = 'horizontal', panes }: SplitProps): ReactNode {
  const shown = panes.filter((pane) => !pane.hidden);
  const remembered = useDefaultLayout({
    id,
    panelIds: shown.map(nameOf),
    storage: paneSizes,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group
      id={id}
      orientation={direction}
      defaultLayout={remembered.defaultLayout}
      onLayoutChanged={remembered.onLayoutChanged}
      className={styles.group}
    >
      {shown.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && (
            <Separator
              aria-label={`Resize ${pane.id}`}
              disabled={pane.folded}
              className={styles[direction]}
            />
          )}
          <Panel id={nameOf(pane)} {...sizingOf(pane)} className={styles.pane} style={{ overflow: 'hidden' }}>
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
