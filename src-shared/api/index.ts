import type { z } from 'zod';
import { applyRequests } from './apply';
import { codebaseRequests, nodeRequests, type CodebaseEvents } from './codebase';
import { diffRequests } from './diff';
import { editorRequests } from './editor';
import { editsRequests } from './edits';
import { explainRequests } from './explain';
import { fileRequests, type FileEvents } from './files';
import { graphRequests } from './graph';
import { hostRequests, type HostEvents } from './host';
import { initRequests } from './init';
import type { LocalRequests } from './local';
import { modulesRequests } from './modules';
import { overviewRequests } from './overview';
import { questionsRequests } from './questions';
import { runsRequests } from './runs';
import { settingsRequests } from './settings';
import { siteRequests } from './site';
import { upgradeRequests } from './upgrade';
import { validateRequests } from './validate';

/** All that a page can send. The service checks parameters against it; the renderer imports only its types. */
export const requests = {
  ...codebaseRequests,
  ...nodeRequests,
  ...fileRequests,
  ...applyRequests,
  ...hostRequests,
  ...editorRequests,
  ...editsRequests,
  ...explainRequests,
  ...graphRequests,
  ...diffRequests,
  ...overviewRequests,
  ...questionsRequests,
  ...runsRequests,
  ...settingsRequests,
  ...initRequests,
  ...siteRequests,
  ...upgradeRequests,
  ...validateRequests,
  ...modulesRequests,
};

export type Requests = typeof requests;
export type RequestName = keyof Requests;

/** The whole API. */
export type AllRequests = Requests & LocalRequests;
export type Params<Name extends keyof AllRequests> = z.input<AllRequests[Name]['params']>;
export type Result<Name extends keyof AllRequests> = NonNullable<AllRequests[Name]['answers']>['result'];
export type Progress<Name extends keyof AllRequests> = NonNullable<AllRequests[Name]['answers']>['progress'];

export type Events = CodebaseEvents & FileEvents & HostEvents;
export type EventName = keyof Events;
