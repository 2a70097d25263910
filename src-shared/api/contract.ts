import { z } from 'zod';
import { PUPPET_VERSIONS } from '../catalog';

/** One request: the schema that its parameters must pass, and the types of its answers. */
export interface RequestSpec<Schema extends z.ZodType = z.ZodType, Result = unknown, Progress = unknown> {
  readonly params: Schema;
  /** Carries the types only; never set. */
  readonly answers?: { result: Result; progress: Progress };
}

/**
 * Declares a request, as in `request({ path }).returns<FileText>()`. A second type argument is the
 * progress that it streams. Everything crosses the doors as JSON.
 */
export function request<Shape extends z.ZodRawShape>(
  shape: Shape,
): { returns<Result, Progress = never>(): RequestSpec<z.ZodObject<Shape>, Result, Progress> } {
  return { returns: () => ({ params: z.object(shape) }) };
}

/** A path relative to the codebase, with `/`. The service confines it. */
export const path = z
  .string()
  .max(4096)
  .refine((text) => !text.includes('\0'), 'must not hold a NUL character');

export const nodeName = z.string().min(1).max(1024);

export const puppetVersion = z.enum(PUPPET_VERSIONS);

/** A branch, tag or commit. Where it is left out, the working tree with its unsaved edits is meant. */
export const revision = z.string().min(1).max(1024);

/** The parameters of a request about many nodes: all known ones, unless some are named. */
export const fleetAt = { nodes: z.array(nodeName).optional(), rev: revision.optional() };

/** The parameters of a request about one node's compile. */
export const nodeAt = { node: nodeName, rev: revision.optional() };
