import { z } from 'zod';
import { request } from './contract';

/** What the native menus ask of the window. */
export type MenuCommand =
  | 'open-folder'
  | 'close-codebase'
  | 'new-file'
  | 'save'
  | 'save-all'
  | 'close-tab'
  | 'export-graph'
  | 'quick-open'
  | 'command-palette'
  | 'search-files'
  | 'show-overview'
  | 'show-explore'
  | 'show-compare'
  | 'show-modules'
  | 'show-upgrade';

export const hostRequests = {
  /** The native folder dialog; null if it was dismissed. In a browser, ask for a path instead. */
  'host/choose-folder': request({}).returns<string | null>(),
  /** The native save dialog; gives the path written, or null if it was dismissed. In a browser, download instead. */
  'host/save-file': request({
    name: z.string().max(255),
    content: z.string(),
    encoding: z.enum(['utf8', 'base64']),
  }).returns<string | null>(),
};

export interface HostEvents {
  'menu/command': { command: MenuCommand };
}
