import { Equal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModuleInfo, UpstreamDifference } from '../../src-shared/modules';
import { call } from '../api';
import { Dialog, EmptyState, Section, showDialog } from '../ui';
import styles from './modules.module.css';

const FILES_OPEN_AT_FIRST = 5;

function Patch({ patch }: { patch: string | undefined }): ReactNode {
  const lines = patch?.split('\n') ?? ['(binary, or too different to show)'];
  return (
    <pre className={styles.patch}>
      {lines.map((line, index) => (
        <div key={index} data-mark={line[0]}>
          {line}
        </div>
      ))}
    </pre>
  );
}

function Differences({ files }: UpstreamDifference): ReactNode {
  if (files.length === 0) return <EmptyState icon={Equal} tone="success" title="No local changes" />;
  return files.map(({ path, change, patch }, index) => (
    <Section key={path} title={`${path} (${change})`} startsOpen={index < FILES_OPEN_AT_FIRST}>
      <Patch patch={patch} />
    </Section>
  ));
}

export async function showUpstreamDifference({ name }: ModuleInfo, rev: string | undefined): Promise<void> {
  const difference = await call('modules/upstream', { name, rev });
  void showDialog((close) => (
    <Dialog title={`${name} against ${difference.slug} ${difference.version}`} width={820} onClose={close}>
      <div>
        <Differences {...difference} />
      </div>
    </Dialog>
  ));
}
