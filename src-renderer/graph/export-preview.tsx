import type { ReactNode } from 'react';
import type { ExportedGraph } from '../../src-shared/api/graph';
import { countOf, LoadingState } from '../ui';
import styles from './export.module.css';

const LETTERS_SHOWN = 1_200;

function factsOf({ content, encoding, size, pages }: ExportedGraph): string {
  const bytes = encoding === 'base64' ? content.length * 0.75 : new Blob([content]).size;
  const facts = [
    size && `${size.width.toLocaleString('en')} × ${countOf(size.height, 'pixel')}`,
    pages && countOf(pages, 'page'),
    bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** `file` is undefined while it is being made. */
export function ExportPreview({ name, file }: { name: string; file: ExportedGraph | undefined }): ReactNode {
  return (
    <figure aria-label="Preview" className={styles.preview}>
      <div>
        {!file ? (
          <LoadingState label="Drawing…" />
        ) : file.preview ? (
          <img
            alt="The file as it will look"
            src={`data:image/svg+xml,${encodeURIComponent(file.preview)}`}
          />
        ) : (
          <pre>{file.content.slice(0, LETTERS_SHOWN)}</pre>
        )}
      </div>
      <figcaption role="status">
        <p>{name}</p>
        <p>{file && factsOf(file)}</p>
        {file?.notices.map((notice) => (
          <p key={notice} className={styles.notice}>
            {notice}
          </p>
        ))}
      </figcaption>
    </figure>
  );
}
