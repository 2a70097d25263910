import { create } from 'zustand';
import type { Applied } from '../../src-shared/api/apply';
import type { Locations } from '../../src-shared/editor';
import type { OpenRequest } from '../store';
import type { Collision } from './documents/file-buffer';

export interface EditorState {
  tabs: readonly string[];
  /** The tab of a file that was only looked at. The next such file takes its place. */
  previewTab?: string;
  /** A place that the editor is yet to show. */
  reveal?: OpenRequest;
  collisions: Readonly<Record<string, Collision | undefined>>;
  /** The list below the editor. */
  found?: { title: string; locations: Locations['locations'] };
  /** What undoes each fix and rename, the latest last. */
  changes: readonly Applied['undo'][];
  canGoBack: boolean;
  canGoForward: boolean;
}

export const EMPTY_EDITOR: EditorState = {
  tabs: [],
  collisions: {},
  changes: [],
  canGoBack: false,
  canGoForward: false,
};

export const useEditor = create<EditorState>(() => EMPTY_EDITOR);
