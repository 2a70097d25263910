import type { editorRequests } from '../../../src-shared/api/editor';
import { joinPath } from '../../source';
import { fleetOf } from './fleet';
import type { Handlers, RequestContext } from './handler';
import {
  firstUserOf,
  reachOf,
  type Snapshot,
  type TaskInput,
  type TaskName,
  type TaskResult,
} from '../../engine';

type Question<Name extends TaskName> = Omit<TaskInput<Name>, keyof Snapshot> & {
  path: string;
  rev?: string;
  background?: boolean;
};

/** Puts the request's parameters to a task, together with the revision that they name. */
const answeredBy =
  <Name extends TaskName>(task: Name) =>
  async (question: Question<Name>, { codebase, signal }: RequestContext): Promise<TaskResult<Name>> => {
    const input = { ...question, path: joinPath(question.path), ...(await codebase.snapshot(question.rev)) };
    return codebase.run(task, input as TaskInput<Name>, {
      signal,
      background: question.background,
      ...codebase.withoutWaiting,
    });
  };

export const editorHandlers: Handlers<typeof editorRequests> = {
  'editor/structure': answeredBy('editor/structure'),
  'editor/definition': answeredBy('editor/definition'),
  'editor/references': answeredBy('editor/references'),
  'editor/hover': answeredBy('editor/hover'),
  'editor/completions': answeredBy('editor/completions'),
  'editor/signature': answeredBy('editor/signature'),
  'editor/prepare-rename': answeredBy('editor/prepareRename'),
  'editor/plan-rename': answeredBy('editor/planRename'),
  'editor/on-node': answeredBy('editor/onNode'),
  'editor/examine': answeredBy('editor/examine'),
  'editor/values': answeredBy('editor/values'),
  'editor/likely-nodes': answeredBy('editor/likelyNodes'),

  'editor/find-definitions': async ({ query }, { codebase, signal }) =>
    codebase.run('editor/definitionsNamed', { ...(await codebase.plainSnapshot()), query }, { signal }),
  'editor/first-user': async ({ path, nodes }, context) =>
    firstUserOf(await fleetOf({ nodes }, context), joinPath(path)),
  'editor/reach': async ({ path }, context) => reachOf(await fleetOf({}, context), joinPath(path)),
};
