/** Back and forward through the places that the user has jumped between. */
import type { OpenRequest } from '../store';
import { useEditor } from './editor-state';
import { activateTab, addTab } from './tabs';

type Place = OpenRequest['place'];

const MOST_PLACES = 100;

let earlier: Place[] = [];
let later: Place[] = [];
let here: Place | undefined;

/** The cursor has moved. Arriving in another file counts as a jump, however it came about. */
export function noteCursor(place: Place): void {
  if (here && here.file !== place.file) noteJump(place);
  here = place;
}

export function goTo(request: OpenRequest): void {
  noteJump(request.place);
  show(request);
}

export const goBack = (): void => travel(earlier, later);
export const goForward = (): void => travel(later, earlier);

export function forgetHistory(): void {
  [earlier, later, here] = [[], [], undefined];
}

function noteJump({ file, line }: Place): void {
  if (!here || (here.file === file && (line === undefined || here.line === line))) return;
  earlier = [...earlier, here].slice(-MOST_PLACES);
  later = [];
  publish();
}

function travel(from: Place[], to: Place[]): void {
  const place = from.pop();
  if (!place) return;
  if (here) to.push(here);
  publish();
  show({ place, focus: true });
}

function show(request: OpenRequest): void {
  const { file, line } = request.place;
  if (line !== undefined || here?.file !== file) here = request.place;
  addTab(file, { isPreview: !request.focus });
  useEditor.setState({ reveal: request });
  activateTab(file);
}

const publish = (): void =>
  useEditor.setState({ canGoBack: earlier.length > 0, canGoForward: later.length > 0 });
