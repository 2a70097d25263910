import type { Scope, ViewOptions } from '../../src-shared/graph/options';

/** Opens or closes boxes; the last of them counts as the one that the user acted on. */
export function withToggled(options: ViewOptions, boxes: string[], open: boolean): ViewOptions {
  const others = options.toggled.filter(([id]) => !boxes.includes(id));
  return { ...options, toggled: [...others, ...boxes.map((id): [string, boolean] => [id, open])] };
}

export const withScope = (options: ViewOptions, scope: Scope): ViewOptions => ({
  ...options,
  scope,
  depth: undefined,
  toggled: [],
  marks: [],
});

export const withDepth = (options: ViewOptions, depth: number | undefined): ViewOptions => ({
  ...options,
  depth,
  toggled: [],
});
