import type { Diagnostic } from '../../../src-shared/diagnostic';
import { whyIgnored } from '../../compiler/loading';
import type { Workspace } from '../editor/workspace';
import type { ListedFile } from './files';

export function faultsInMetadata(
  { path, module, isOwn }: ListedFile,
  { tree, dialect }: Workspace,
): Diagnostic[] {
  const message = module && whyIgnored(tree, module, dialect);
  if (!message) return [];
  return [
    { severity: isOwn ? 'error' : 'warning', code: 'ignored-module', message, file: path, related: [] },
  ];
}
