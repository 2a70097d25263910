import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { useMemo, type ReactNode } from 'react';
import type { PreviewedFile } from '../../src-shared/api/edits';
import type { Edit } from '../../src-shared/diagnostic';
import { useRequest } from '../api/use-request';
import { ErrorState } from '../ui';
import styles from './fix.module.css';

export function EditPreview({ edits, rev }: { edits: Edit[]; rev?: string }): ReactNode {
  const { value: files, error } = useRequest('edits/preview', { proposal: { edits }, rev });
  if (error) return <ErrorState title="The edit cannot be shown" error={error} />;
  return files?.map((file) => <FilePatch key={file.path} {...file} />);
}

function FilePatch({ path, before, after }: PreviewedFile): ReactNode {
  const { hunks } = useMemo(
    () => structuredPatch(path, path, before, after, '', '', { context: 3 }),
    [path, before, after],
  );
  return (
    <figure aria-label={path} className={styles.patch}>
      <figcaption>{path}</figcaption>
      {hunks.map((hunk) => (
        <Hunk key={hunk.oldStart} hunk={hunk} />
      ))}
    </figure>
  );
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
