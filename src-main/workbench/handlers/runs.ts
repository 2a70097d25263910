import type { runsRequests } from '../../../src-shared/api/runs';
import { explainRuns } from '../../engine';
import type { Handlers } from './handler';

export const runsHandlers: Handlers<typeof runsRequests> = {
  'runs/explain': (question, { codebase, signal }) => explainRuns(codebase, question, signal),
};
