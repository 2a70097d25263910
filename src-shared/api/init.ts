import { z } from 'zod';
import type { MadeUpRules } from '../settings';
import { fleetAt, request } from './contract';

/** catwalk.yaml as it would be. */
export interface InitFile {
  text: string;
  /** Of the file that it would replace. */
  baseId: string | null;
  isChanged: boolean;
  /** How many entries it has under `madeUp`. */
  guesses: number;
}

export interface InitPlan extends InitFile {
  /** A new file, for a codebase that has Hiera data and no hiera.yaml that leads to it. */
  hiera?: { path: string; text: string };
  /** Set where the code fails under the rules that were detected, and compiles under these. */
  rules?: MadeUpRules;
  /** Guessed earlier, and the nodes now compile without them too. */
  needlessRules?: MadeUpRules;
  /** How each node fared with that file. One whose catalog is empty does not count as compiling. */
  nodes: { node: string; compiles: boolean; isEmpty: boolean; isRefused: boolean; resources: number }[];
  /** The codebase's test set-ups and test data that were drawn on. */
  sources: string[];
  /** Those that the codebase declares, and that are not installed. */
  missingModules: string[];
  /** How many it took. */
  compiles: number;
}

export interface InitProgress {
  done: number;
  total: number;
  compiles: number;
}

export const initRequests = {
  /** Writes nothing. Fails with `not-editable` while catwalk.yaml has unsaved edits. */
  'init/plan': request({ nodes: fleetAt.nodes }).returns<InitPlan, InitProgress>(),
  /** Refused if the file is no longer the one that the plan started from. */
  'init/save': request({
    text: z.string(),
    baseId: z.string().nullable(),
    hiera: z.object({ text: z.string() }).optional(),
  }).returns<null>(),
};
