/**
 * `Sensitive("password=${password}")` wraps a text, and the password itself lies bare in the parameters of its class.
 * Nothing says which parts of such a text are the secret ones, so each is taken for one unless the code uses it openly too.
 */
import type { Compilation, Origin } from '../../compiler/model';
import { Sensitive } from '../../values';
import { keysOf, sourcesOf, valueAt } from './flow';

export interface Ingredients {
  readonly origins: ReadonlySet<Origin>;
  /** The Hiera keys among them. */
  readonly keys: ReadonlySet<string>;
}

function upstreamOf(starts: readonly Origin[], enters: (origin: Origin) => boolean): Set<Origin> {
  const reached = new Set(starts.filter(enters));
  for (const origin of reached)
    for (const source of sourcesOf(origin)) if (enters(source)) reached.add(source);
  return reached;
}

/** What went into a Sensitive value or into `hidden` content, and reaches the machine in no other way. */
export function ingredientsOf({ history, resources }: Compilation, hidden: ReadonlySet<Origin>): Ingredients {
  const isSecret = (origin: Origin): boolean => hidden.has(origin) || valueAt(origin) instanceof Sensitive;
  const open = new Set<Origin>();
  const reach = (origin: Origin): void =>
    void (origin.origin !== 'branch' && !isSecret(origin) && open.add(origin));
  for (const { nativeType, declaration, parameters } of resources) {
    if (!nativeType) continue;
    declaration.inputs.forEach(reach);
    parameters.forEach(reach);
  }
  const openKeys = new Set<string>();
  for (const origin of open) {
    sourcesOf(origin).forEach(reach);
    if (origin.origin === 'operation') for (const key of keysOf(origin)) openKeys.add(key);
  }
  const origins = upstreamOf(
    [...hidden, ...history.operations.filter(isSecret)],
    (origin) => !open.has(origin),
  );
  return { origins, keys: new Set([...origins].flatMap(keysOf).filter((key) => !openKeys.has(key))) };
}

/** Whether a value is made from a parameter or a Hiera answer among the ingredients. */
export function isMadeOf({ origins, keys }: Ingredients, origin: Origin): boolean {
  if (origins.size === 0) return false;
  // What comes out of a Sensitive value is followed by its text.
  return [...upstreamOf([origin], (each) => !(valueAt(each) instanceof Sensitive))].some((each) =>
    each.origin === 'assignment' ? origins.has(each) : keysOf(each).some((key) => keys.has(key)),
  );
}
