import { z } from 'zod';
import type { ImportProgress, ImportResult, SiteSummary } from '../site';
import { path, request } from './contract';

/** Paths are this machine's. Nothing here is stored but the address and the filter. */
const server = z.object({
  url: z.string().max(2048),
  cacert: path.optional(),
  cert: path.optional(),
  key: path.optional(),
  token: z.string().max(8192).optional(),
  tokenFile: path.optional(),
  /** A query, or a condition on `inventory`, that chooses the nodes. */
  filter: z.string().max(65_536).optional(),
});

export type ServerRequest = z.infer<typeof server>;

const importing = {
  from: z.union([server, z.object({ paths: z.array(path).min(1) })]),
  /** A classifier is in use, although the code gives no sign of it. */
  classifier: z.boolean().optional(),
};

export type ImportRequest = z.infer<z.ZodObject<typeof importing>>;

export const siteRequests = {
  /** Null if the codebase has no snapshot. */
  'site/read': request({}).returns<SiteSummary | null>(),
  /** Replaces the snapshot once the new one is whole. */
  'site/import': request(importing).returns<ImportResult, ImportProgress>(),
  'site/forget': request({}).returns<null>(),
};
