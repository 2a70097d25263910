import type { initRequests } from '../../../src-shared/api/init';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import { planInit } from '../../engine';
import { writePlanned } from '../files/write-planned';
import type { Handlers } from './handler';

export const initHandlers: Handlers<typeof initRequests> = {
  'init/plan': ({ nodes }, { codebase, signal, progress }) =>
    planInit(codebase, nodes, signal, (done) => void progress(done)),
  'init/save': (file, { codebase }) => writePlanned(codebase, [{ ...file, path: TEAM_SETTINGS_FILE }]),
};
