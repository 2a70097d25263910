import { z } from 'zod';
import type { RunExplanation } from '../runs/explanation';
import { nodeName, request, revision } from './contract';

const name = z.string().max(4096);

/** A log or a report: pasted, or the bytes of a file. */
const input = z.union([z.object({ name, text: z.string() }), z.object({ name, base64: z.string() })]);

export type RunInput = z.infer<typeof input>;

export const runsRequests = {
  /**
   * One explanation for each node, those that failed first. With no inputs, it takes the imported site's reports:
   * that of `node`, or else those of the runs that failed. Fails with `bad-run`, `no-report` or `unknown-node`.
   */
  'runs/explain': request({
    inputs: z.array(input),
    /** Whose runs they are, or whose to pick if they name several nodes. */
    node: nodeName.optional(),
    rev: revision.optional(),
  }).returns<RunExplanation[]>(),
};
