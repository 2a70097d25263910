import {
  Archive,
  CircleArrowUp,
  FileArchive,
  FolderGit2,
  FolderInput,
  PackageX,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Dependency, ModuleNews, ModuleState } from '../../src-shared/modules';
import { Badge, type Tone } from '../ui';

export const STATES: Record<ModuleState, { label: string; icon: LucideIcon; tone: Tone; meaning: string }> = {
  committed: {
    label: 'Committed',
    icon: FolderGit2,
    tone: 'neutral',
    meaning: 'Its files are part of the codebase.',
  },
  stored: {
    label: 'Stored',
    icon: Archive,
    tone: 'success',
    meaning: "Served read-only from Catwalk's module repository.",
  },
  vendored: {
    label: 'Vendored',
    icon: FileArchive,
    tone: 'neutral',
    meaning: 'Served read-only from an archive under vendor/puppet.',
  },
  deployed: {
    label: 'Deployed',
    icon: FolderInput,
    tone: 'neutral',
    meaning: 'Served from a folder that git does not track.',
  },
  missing: { label: 'Missing', icon: PackageX, tone: 'danger', meaning: 'Code that needs it is skipped.' },
};

export function StateBadge({ state }: { state: ModuleState }): ReactNode {
  const { label, icon, tone, meaning } = STATES[state];
  return (
    <Badge tone={tone} icon={icon} title={meaning}>
      {label}
    </Badge>
  );
}

export function DependencyBadge({ dependency: { state, found } }: { dependency: Dependency }): ReactNode {
  if (state === 'met') return null;
  return (
    <Badge tone="warning" icon={TriangleAlert}>
      {state === 'unmet' ? 'not here' : `has ${found}`}
    </Badge>
  );
}

export function NewsBadges({ news }: { news: ModuleNews | undefined }): ReactNode {
  if (!news || !('forge' in news)) return null;
  return (
    <>
      {news.forge.deprecation && <Badge tone="warning">Deprecated</Badge>}
      {news.outdated && (
        <Badge tone="accent" icon={CircleArrowUp} title="The latest release">
          {news.forge.latest}
        </Badge>
      )}
    </>
  );
}

export const dayOf = (time: number): string =>
  new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });
