import { z } from 'zod';
import type * as Modules from '../modules';
import { request, revision } from './contract';

const rev = revision.optional();
const name = z.string().max(200);
const query = z.string().max(200);

/** The user has to ask for each request here that uses the network; those are marked. */
export const modulesRequests = {
  'modules/list': request({ rev }).returns<Modules.ModuleList>(),
  /** Network. Fetches what is missing; with `update`, also looks again at pins that can move. */
  'modules/install': request({ rev, update: z.boolean().optional() }).returns<
    Modules.InstallResult[],
    Modules.InstallProgress
  >(),
  /** Network. */
  'modules/news': request({ rev }).returns<Modules.ModuleNews[]>(),
  /** Network. Versions that would satisfy every dependency. */
  'modules/resolve': request({ rev }).returns<Modules.Resolution>(),
  /** Network. Fetches another version or git ref, and gives the Puppetfile that would pin it. */
  'modules/try': request({
    name,
    version: z.string().regex(/^[\w][\w.+/-]*$/, 'must be a version or a git ref'),
  }).returns<Modules.PinEdit>(),
  /** Network. How a copy in the codebase differs from its release. */
  'modules/upstream': request({ name, rev }).returns<Modules.UpstreamDifference>(),
  /** Network. */
  'modules/search-forge': request({ query }).returns<Modules.ForgeModule[]>(),
  /** An empty query gives all. */
  'modules/stored': request({ query }).returns<Modules.SearchResults['stored']>(),
  'modules/prune': request({ days: z.int().min(0), dryRun: z.boolean().optional() }).returns<
    Modules.StoredModule[]
  >(),
  /** Gives the address of the user's Forge, after changing it if one is given. */
  'modules/forge': request({
    address: z.union([z.url({ protocol: /^https?$/ }), z.literal('')]).optional(),
  }).returns<string>(),
};
