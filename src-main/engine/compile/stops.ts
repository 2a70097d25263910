import { isOneOf, LIMIT_CODES } from '../../../src-shared/codes';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { failureOf } from '../../../src-shared/failure';

const ONE_NODE_ONLY = [...LIMIT_CODES, 'internal', 'bad-facts'] as const;

/**
 * Turns the failure of one node's task into that node's error, so that the other nodes can go on.
 * Any other failure, such as a cancellation or an unknown node, is thrown again.
 */
export function diagnosticOfStop(error: unknown): Diagnostic {
  const { code, message } = failureOf(error);
  if (!isOneOf(ONE_NODE_ONLY, code)) throw error;
  return { severity: 'error', code, message, related: [] };
}
