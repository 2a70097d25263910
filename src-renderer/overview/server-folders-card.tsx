import { FolderX } from 'lucide-react';
import type { ReactNode } from 'react';
import { call, isElectron } from '../api';
import { locateFolder } from '../settings/changes';
import { askForText, Button, toastError } from '../ui';
import styles from './overview.module.css';
import { Card, Rows } from './parts';

async function askForCopy(folder: string): Promise<void> {
  if (isElectron) {
    const copy = await call('host/choose-folder', {});
    if (copy) await locateFolder(folder, copy);
    return;
  }
  await askForText({
    title: `Locate ${folder}`,
    label: 'Path of your copy',
    action: 'Use this folder',
    hint: 'The real thing, or one with dummy secrets. Catwalk may then read it.',
    submit: (copy) => locateFolder(folder, copy),
  });
}

export function ServerFoldersCard({ folders }: { folders: readonly string[] }): ReactNode {
  if (folders.length === 0) return null;
  return (
    <Card title="Only on the server" count={folders.length}>
      <Rows items={folders} first={3}>
        {(folder) => (
          <>
            <FolderX size={14} />
            <span className={styles.grow}>
              Puppet also reads <code>{folder}</code>, which is not part of this codebase
            </span>
            <Button aria-label={`Locate ${folder}`} onClick={() => askForCopy(folder).catch(toastError)}>
              Locate…
            </Button>
          </>
        )}
      </Rows>
    </Card>
  );
}
