import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Location } from '../../../src-shared/editor';
import { openPlace } from '../../store';
import { IconButton, shortPath, Spacer, Truncated, VirtualList } from '../../ui';
import { useEditor } from '../editor-state';
import editorStyles from '../editor.module.css';
import styles from './features.module.css';

const ROW_HEIGHT = 24;
const MOST_ROWS = 7;

const keyOf = ({ file, start }: Location): string => `${file}:${start.line}:${start.column}`;
const close = (): void => useEditor.setState({ found: undefined });

/** References or definitions, which stay below the editor while the user goes through them. */
export function FoundList({ title, locations }: { title: string; locations: Location[] }): ReactNode {
  const [selectedKey, setSelectedKey] = useState<string>();
  return (
    <section
      aria-label="Found places"
      className={styles.found}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div className={editorStyles.strip}>
        <Truncated role="status">{title}</Truncated>
        <Spacer />
        <IconButton icon={X} label="Close the list" onClick={close} />
      </div>
      {locations.length > 0 && (
        <div
          className={styles.rows}
          style={{ height: ROW_HEIGHT * Math.min(locations.length, MOST_ROWS) + 8 }}
        >
          <VirtualList
            label={title}
            items={locations}
            keyOf={keyOf}
            rowHeight={ROW_HEIGHT}
            selectedKey={selectedKey}
            selectsOnMove
            onSelect={(location) => {
              setSelectedKey(keyOf(location));
              openPlace({ file: location.file, ...location.start }, { focus: false });
            }}
            renderItem={({ file, start, preview }) => (
              <>
                <Truncated className={styles.line}>{preview}</Truncated>
                <Truncated muted className={styles.place} title={file}>
                  {shortPath(file)}:{start.line}
                </Truncated>
              </>
            )}
          />
        </div>
      )}
    </section>
  );
}
