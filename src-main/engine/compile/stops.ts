import { LIMIT_CODES, type Diagnostic } from '../../../src-shared/diagnostic';
import { failureOf } from '../../../src-shared/failure';

const ONE_NODE_ONLY = [...LIMIT_CODES, 'internal', 'bad-facts'];

/**
 * Turns the failure of one node's task into that node's error, so that the other nodes can go on.
 * Any other failure, such as a cancellation or an unknown node, is thrown again.
 */
export function diagnosticOfStop(error: unknown): Diagnostic {
  const failure = failureOf(error);
  if (!ONE_NODE_ONLY.includes(failure.code)) throw error;
  return { severity: 'error', ...failure, related: [] };
}
