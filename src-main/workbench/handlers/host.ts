import type { hostRequests } from '../../../src-shared/api/host';
import { FailureError } from '../../../src-shared/failure';
import { writeAtomically } from '../../storage/atomic-write';
import type { PageHandlers } from './handler';
import type { Dialogs, Workbench } from '../workbench';

function dialogsOf({ dialogs }: Workbench): Dialogs {
  if (dialogs) return dialogs;
  throw new FailureError('no-dialogs', 'There are no native dialogs when Catwalk runs in a browser.');
}

export const hostHandlers: PageHandlers<typeof hostRequests> = {
  'host/choose-folder': (_, { workbench }) => dialogsOf(workbench).chooseFolder(),
  'host/save-file': async ({ name, content, encoding }, { workbench }) => {
    const file = await dialogsOf(workbench).chooseFileToSave(name.replace(/[\\/:]/g, '-'));
    if (file !== null) writeAtomically(file, Buffer.from(content, encoding));
    return file;
  },
};
