import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnection } from '../api';
import { saveFile } from '../api/save-file';
import { useUnsentDrafts } from '../store/unsent-drafts';
import { Banner, baseName, LinkButton, toastError } from '../ui';

/** Says that the service is out of reach, and offers the text that it has not stored. */
export function UnsentBanner(): ReactNode {
  const connected = useConnection((state) => state.connected);
  const { changes, reason } = useUnsentDrafts();
  const unsent = changes.flatMap(({ id, draft }) => (draft ? [{ id, ...draft }] : []));
  if (connected && unsent.length === 0) return null;
  return (
    <Banner tone="danger" icon={Unplug}>
      {connected ? (
        reason
      ) : (
        <>
          <strong>The connection to Catwalk was lost.</strong> Trying again. If it was restarted, open the new
          address that it printed.
        </>
      )}
      {unsent.length > 0 && ' Your latest edits are kept only here, until Catwalk can store them.'}
      {unsent.map(({ id, path, text }) => (
        <span key={id}>
          {' '}
          <LinkButton onClick={() => void saveFile(baseName(path), text).catch(toastError)}>
            Save a copy of {path}
          </LinkButton>
        </span>
      ))}
    </Banner>
  );
}
