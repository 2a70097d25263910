import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout, type LayoutStorage } from 'react-resizable-panels';
import { recall, remember } from '../store/memory';
import styles from './split.module.css';

interface Pane {
  id: string;
  content: ReactNode;
  /** Pixels, or a text such as `'40%'`. Leave it out for the pane that takes the rest. */
  size?: number | string;
  minSize?: number;
  hidden?: boolean;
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

export function Split({ id, direction = 'horizontal', panes }: SplitProps): ReactNode {
  const shown = panes.filter((pane) => !pane.hidden);
  const remembered = useDefaultLayout({
    id,
    panelIds: shown.map((pane) => pane.id),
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
      {shown.map(({ id, content, size, minSize = 120 }, index) => (
        <Fragment key={id}>
          {index > 0 && <Separator aria-label={`Resize ${id}`} className={styles[direction]} />}
          <Panel
            id={id}
            defaultSize={size}
            minSize={minSize}
            groupResizeBehavior={typeof size === 'number' ? 'preserve-pixel-size' : undefined}
            className={styles.pane}
            style={{ overflow: 'hidden' }}
          >
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
