import type { z } from 'zod';
import { codebaseRequests, type CodebaseEvents } from './codebase';
import { diffRequests } from './diff';
import { editorRequests } from './editor';
import { explainRequests } from './explain';
import { fileRequests, type FileEvents } from './files';
import { graphRequests } from './graph';
import { hostRequests, type HostEvents } from './host';
import { modulesRequests } from './modules';
import { overviewRequests } from './overview';
import { upgradeRequests } from './upgrade';

/** The whole API. The service checks parameters against it; the renderer imports only its types. */
export const requests = {
  ...codebaseRequests,
  ...fileRequests,
  ...hostRequests,
  ...editorRequests,
  ...explainRequests,
  ...graphRequests,
  ...diffRequests,
  ...overviewRequests,
  ...upgradeRequests,
  ...modulesRequests,
};

export type Requests = typeof requests;
export type RequestName = keyof Requests;
export type Params<Name extends RequestName> = z.input<Requests[Name]['params']>;
export type Result<Name extends RequestName> = NonNullable<Requests[Name]['answers']>['result'];
export type Progress<Name extends RequestName> = NonNullable<Requests[Name]['answers']>['progress'];

export type Events = CodebaseEvents & FileEvents & HostEvents;
export type EventName = keyof Events;
