import { shownRef } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type { GraphResource } from '../../../src-shared/graph/graph';
import { countOf } from '../../../src-shared/wording';
import { button, element } from './elements';

const MOST_LISTED = 50;

/** A field that lists the resources with all of its words. Enter takes the first, which is the shortest. */
export function searchField(resources: GraphResource[], onPick: (ref: Ref) => void): HTMLElement {
  const entries = resources
    .map(({ ref, pattern }) => ({ ref, name: shownRef(ref, pattern) }))
    .sort((a, b) => a.name.length - b.name.length);
  const field = element('input', {
    type: 'search',
    placeholder: 'Find a resource',
    ariaLabel: 'Find a resource',
  });
  const list = element('div', { className: 'matches', hidden: true });

  function pick(ref: Ref): void {
    list.hidden = true;
    onPick(ref);
  }
  function listMatches(): void {
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = entries.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    list.hidden = words.length === 0;
    list.replaceChildren(
      element('p', { role: 'status' }, countOf(matches.length, 'match', 'matches')),
      ...matches.slice(0, MOST_LISTED).map(({ ref, name }) => button(name, () => pick(ref))),
    );
  }
  function onkeydown({ key, target }: KeyboardEvent): void {
    const stops = [field, ...list.querySelectorAll('button')];
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    if (step !== 0) stops[stops.findIndex((stop) => stop === target) + step]?.focus();
    else if (key === 'Enter' && target === field && !list.hidden) stops[1]?.click();
    else if (key === 'Escape') list.hidden = true;
  }
  field.oninput = field.onfocus = listMatches;
  return element('div', { role: 'search', onkeydown }, field, list);
}
