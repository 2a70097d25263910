import { z } from 'zod';
import type { EditEffect } from '../edit-effect';
import type { Description, Handbook } from '../questions/description';
import type { HistoryEntry, HistorySummary } from '../questions/history';
import type { LandedFile } from '../questions/landed-file';
import { THING_KINDS, type Uses } from '../questions/uses';
import type { FleetValues } from '../questions/values';
import { fleetAt, nodeAt, path, request } from './contract';
import { MERGE_STRATEGIES, type NodesProgress } from './overview';

const name = z.string().min(1).max(4096);
const kind = z.enum(THING_KINDS);

export const questionsRequests = {
  /** What a class or define puts on the nodes that have it, or without one, all that the nodes get. Fails with `no-such-class`. */
  'questions/describe': request({ ...fleetAt, name: name.optional() }).returns<Description, NodesProgress>(),
  /** `pictures` has a graph drawn for each role. */
  'questions/handbook': request({ ...fleetAt, pictures: z.boolean() }).returns<Handbook, NodesProgress>(),
  /** Without `kind`, the first that fits the name. Fails with `no-such-thing`. */
  'questions/uses': request({ ...fleetAt, name, kind: kind.optional() }).returns<Uses, NodesProgress>(),
  /** Compares today's tree with one that lacks the thing, and changes no file. Fails with `not-deletable`. */
  'questions/deletion': request({ ...fleetAt, name, kind }).returns<EditEffect, NodesProgress>(),
  'questions/values': request({
    ...fleetAt,
    key: z.string().min(1).max(1024),
    merge: z.enum(MERGE_STRATEGIES).optional(),
  }).returns<FleetValues, NodesProgress>(),
  /** `path` is the node's, or a reference. Fails with `no-such-resource`. */
  'questions/file': request({ ...nodeAt, path }).returns<LandedFile>(),
  /** Each entry comes as progress, newest first. Fails with `no-such-resource`, or as a revision does. */
  'questions/history': request({
    ...nodeAt,
    ref: name,
    /** Stop after so many entries. */
    most: z.int().min(1).optional(),
    /** Compile each commit, and not only those that touch what the resource is made from. */
    everyCommit: z.boolean().optional(),
  }).returns<HistorySummary, HistoryEntry>(),
};
