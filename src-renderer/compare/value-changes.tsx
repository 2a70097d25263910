import { useState, type ReactNode } from 'react';
import type { Detail } from '../../src-shared/diff/details';
import { DiffEditor } from '../editor/diff-editor';
import { Select } from '../ui';
import styles from './detail.module.css';

type Of<Kind> = Extract<Detail, { kind: Kind }>;

export function ValueTable({ values }: { values: Of<'value'>[] }): ReactNode {
  const [hasBefore, hasAfter] = [
    values.some(({ from }) => from !== undefined),
    values.some(({ to }) => to !== undefined),
  ];
  const cell = (value: string | undefined, tone: string): ReactNode => (
    <td>{value === undefined ? '—' : <code data-tone={tone}>{value}</code>}</td>
  );
  if (values.length === 0) return null;
  return (
    <table aria-label="Values" className={styles.values}>
      <thead>
        <tr>
          <th>Parameter</th>
          {hasBefore && <th>Before</th>}
          {hasAfter && <th>After</th>}
        </tr>
      </thead>
      <tbody>
        {values.map(({ label, from, to }, index) => (
          <tr key={index}>
            <th scope="row">{label}</th>
            {hasBefore && cell(from, 'danger')}
            {hasAfter && cell(to, 'success')}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One text at a time, in the rest of the pane. `path` picks the highlighting where a label is no file's name. */
export function TextChanges({ texts, path }: { texts: Of<'text'>[]; path: string }): ReactNode {
  const [index, setIndex] = useState(0);
  const shown = texts[index] ?? texts[0];
  if (!shown) return null;
  return (
    <div role="group" aria-label="Text" className={styles.text}>
      <div className={styles.textTitle}>
        {texts.length === 1 ? (
          shown.label
        ) : (
          <Select
            label="Text"
            choices={texts.map(({ label }, value) => ({ label, value }))}
            value={index}
            onChange={setIndex}
          />
        )}
      </div>
      <div className={styles.editor}>
        <DiffEditor
          path={shown.label.includes('/') ? shown.label : path}
          before={shown.from}
          after={shown.to}
          inline
        />
      </div>
    </div>
  );
}
