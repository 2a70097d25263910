import type { NodeCompilation, NodeList } from '../../../src-shared/api/codebase';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import type { Snapshot, Target } from '../snapshot';

function notConnected(): never {
  throw new FailureError('unsupported', 'The compiler is not connected to the workbench yet.');
}

export const listNodes: (snapshot: Snapshot) => NodeList = notConnected;
export const compileNode: (target: Target) => NodeCompilation = notConnected;
export const compileToText: (input: Target & { format: 'catalog' | 'report' }) => {
  json: string | undefined;
  errors: Diagnostic[];
  incomplete: boolean;
} = notConnected;
