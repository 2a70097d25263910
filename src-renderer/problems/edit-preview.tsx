import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { useCallback, type ReactNode } from 'react';
import type { Edit } from '../../src-shared/diagnostic';
import { editedText } from '../../src-shared/edits';
import { valueOf } from '../../src-shared/failure';
import { api, call } from '../api';
import { ErrorState, useAsync } from '../ui';
import styles from './fix.module.css';

interface FilePatch {
  file: string;
  hunks: StructuredPatchHunk[];
}

/** What the compiler saw: unsaved text first, and nothing for a file that the fix creates. */
async function compiledText(path: string, rev?: string): Promise<string> {
  const drafts = rev ? [] : await call('drafts/list', {});
  const draft = drafts.find((other) => other.path === path);
  if (draft) return draft.text;
  const outcome = await api.request('files/read', { path, rev });
  return !outcome.ok && outcome.failure.code === 'no-such-file' ? '' : valueOf(outcome).text;
}

function patchesOf(edits: readonly Edit[], rev?: string): Promise<FilePatch[]> {
  return Promise.all(
    [...new Set(edits.map(({ file }) => file))].map(async (file) => {
      const before = await compiledText(file, rev);
      const after = editedText(
        before,
        edits.filter((edit) => edit.file === file),
      );
      return { file, hunks: structuredPatch(file, file, before, after, '', '', { context: 3 }).hunks };
    }),
  );
}

export function EditPreview({ edits, rev }: { edits: readonly Edit[]; rev?: string }): ReactNode {
  const { value: patches, error } = useAsync(useCallback(() => patchesOf(edits, rev), [edits, rev]));
  if (error) return <ErrorState title="The edit cannot be shown" error={error} />;
  return patches?.map(({ file, hunks }) => (
    <figure key={file} aria-label={file} className={styles.patch}>
      <figcaption>{file}</figcaption>
      {hunks.map((hunk) => (
        <Hunk key={hunk.oldStart} hunk={hunk} />
      ))}
    </figure>
  ));
}

function Hunk({ hunk }: { hunk: StructuredPatchHunk }): ReactNode {
  let oldLine = hunk.oldStart;
  let newLine = hunk.newStart;
  const lines = hunk.lines
    .filter((line) => !line.startsWith('\\'))
    .map((line) => {
      const sign = line.charAt(0);
      return {
        sign,
        text: line.slice(1),
        before: sign === '+' ? '' : oldLine++,
        after: sign === '-' ? '' : newLine++,
      };
    });
  return (
    <div className={styles.hunk}>
      {lines.map(({ sign, text, before, after }, index) => (
        <div key={index} data-sign={sign}>
          <span>{before}</span>
          <span>{after}</span>
          <span>{sign}</span>
          <code>{text}</code>
        </div>
      ))}
    </div>
  );
}
