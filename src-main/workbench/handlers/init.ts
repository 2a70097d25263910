import type { initRequests } from '../../../src-shared/api/init';
import { LIKELY_HIERA_FILE, TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import { planInit } from '../../engine';
import { writePlanned } from '../files/write-planned';
import type { Handlers } from './handler';

export const initHandlers: Handlers<typeof initRequests> = {
  'init/plan': ({ nodes }, { codebase, signal, progress }) =>
    planInit(codebase, nodes, signal, (done) => void progress(done)),
  'init/save': ({ text, baseId, hiera }, { codebase }) =>
    writePlanned(codebase, [
      ...(hiera ? [{ path: LIKELY_HIERA_FILE, text: hiera.text, baseId: null }] : []),
      { path: TEAM_SETTINGS_FILE, text, baseId },
    ]),
};
