import { z } from 'zod';
import type { Fix } from '../diagnostic';
import type { CollectorExplanation, OrderExplanation, ResourceExplanation, Simulation } from '../explanation';
import { nodeAt, path, request } from './contract';

/** A title, alias or name in any spelling that a reference may have. An unknown one fails with `no-such-resource`. */
const ref = z.string().min(1);

/** Enough of a diagnostic to find it again. */
export const diagnostic = z.object({
  code: z.string(),
  message: z.string(),
  file: path.optional(),
  line: z.number().optional(),
});

export type DiagnosticAddress = z.infer<typeof diagnostic>;

export const explainRequests = {
  'explain/resource': request({ ...nodeAt, ref }).returns<ResourceExplanation>(),
  'explain/order': request({ ...nodeAt, first: ref, second: ref }).returns<OrderExplanation>(),
  'explain/simulate': request({ ...nodeAt, change: z.array(ref), fail: z.array(ref) }).returns<Simulation>(),
  'explain/collectors': request(nodeAt).returns<CollectorExplanation[]>(),
  /** Whether there is an edit to try. This compiles none, so `explain/fixes` may yet find that none passes. */
  'explain/fixable': request({ ...nodeAt, diagnostic }).returns<boolean>(),
  /** Recompiles once for each candidate. Empty if none passes, or if the diagnostic is gone. */
  'explain/fixes': request({ ...nodeAt, diagnostic }).returns<Fix[]>(),
};
