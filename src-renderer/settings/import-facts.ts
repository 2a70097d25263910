import { someOf } from '../../src-shared/fleet-wording';
import { api, call } from '../api';
import { base64Of } from '../api/read-file';
import { toast, toastError } from '../ui';

async function importFiles(
  files: readonly File[],
  node: string | undefined,
  root: typeof api.root,
): Promise<void> {
  const names: string[] = [];
  for (const file of files) {
    try {
      const { nodes } = await call(
        'facts/import',
        {
          fileName: file.name,
          base64: await base64Of(file),
          node,
        },
        { root },
      );
      names.push(...nodes);
    } catch (error) {
      toastError(error);
    }
  }
  if (names.length > 0) toast(`Imported the facts of ${someOf(names)}.`, { tone: 'success' });
}

/** Asks for facts files. Without `node`, each file's facts say which node they are of. */
export function importFacts(node?: string): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: node === undefined,
  });
  // Another tab may open another codebase while the chooser is up.
  const { root } = api;
  input.onchange = () => void importFiles([...(input.files ?? [])], node, root);
  input.click();
}
