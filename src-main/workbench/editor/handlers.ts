import type { editorRequests } from '../../../src-shared/api/editor';
import type { Handlers } from '../handler';

export const editorHandlers: Handlers<typeof editorRequests> = {};
