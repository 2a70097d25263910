import type { hostRequests } from '../../../src-shared/api/host';
import { FailureError } from '../../../src-shared/failure';
import { writeAtomically } from '../../storage/atomic-write';
import type { Handlers } from './handler';
import { catwalkVersion } from '../../storage/installation';
import type { Workbench } from '../workbench';

/** Native dialogs. Each gives null when it is dismissed. */
export interface Dialogs {
  chooseFolder(): Promise<string | null>;
  chooseFileToSave(suggestedName: string): Promise<string | null>;
}

function dialogsOf({ dialogs }: Workbench): Dialogs {
  if (dialogs) return dialogs;
  throw new FailureError('no-dialogs', 'There are no native dialogs when Catwalk runs in a browser.');
}

export const hostHandlers: Handlers<typeof hostRequests> = {
  'host/info': (_, { workbench }) => ({
    kind: workbench.dialogs ? 'electron' : 'browser',
    platform: process.platform,
    version: catwalkVersion(),
  }),
  'host/choose-folder': (_, { workbench }) => dialogsOf(workbench).chooseFolder(),
  'host/save-file': async ({ name, content, encoding }, { workbench }) => {
    const file = await dialogsOf(workbench).chooseFileToSave(name.replace(/[\\/:]/g, '-'));
    if (file !== null) writeAtomically(file, Buffer.from(content, encoding));
    return file;
  },
};
