import { refOf, type CatalogResource, type Json } from '../../../src-shared/catalog';
import type { ParameterChange, ResourceChange } from '../../../src-shared/diff/change';
import { isPuppetUrl } from '../../agent';
import { toOrderedJson } from '../../values';
import { ALL_TAGS, declaredType, isExport, withoutEchoes } from './exports';
import { managedName, namevarOf, type Pair, type Pairing } from './pairing';
import { RELATIONSHIP_PARAMETERS } from './saved-catalog';
import { servedChanges, type Served } from './served-files';
import { SIDE_NAMES, type SideName, type Sides } from './side';
import { deferredIn, differencesOf, keysOfBoth, ownValue, sameInOrder, sameValue } from './values';

export const isSensitive = (resource: CatalogResource | undefined, name: string): boolean =>
  resource?.sensitive_parameters?.includes(name) ?? false;

export function resourceChanges(sides: Sides, pairing: Pairing): ResourceChange[] {
  const changes = [...pairing.pairs.values()].flatMap((pair): ResourceChange[] => {
    const { ref, from, to, latest } = pair;
    const names = keysOfBoth(from?.parameters, to?.parameters).filter(
      (name) => !isPlainlySame(name, pair) && isCompared(name, pair, sides),
    );
    const parameters = [
      ...names.flatMap((name) => parameterChange(name, pair, sides) ?? []),
      ...tagChanges(pair),
    ];
    const retitledFrom = from && refOf(from) !== ref ? refOf(from) : undefined;
    if (from && to && parameters.length === 0 && !retitledFrom) return [];
    const kind = from && to ? 'changed' : to ? 'added' : 'removed';
    const declaredAt = to?.file === undefined ? undefined : { file: latest.file, line: latest.line };
    return [{ type: 'resource', kind, resource: ref, retitledFrom, parameters, declaredAt }];
  });
  return withoutEchoes(changes);
}

/** The tags that an export takes from around it. Those of its own `tag` are told there. */
function tagChanges({ ref, from, to }: Pair): ParameterChange[] {
  if (!isExport(ref) || !from || !to || from.title !== to.title) return [];
  if (!sameValue(from.parameters?.tag, to.parameters?.tag)) return [];
  const [before, after] = [from.tags.toSorted(), to.tags.toSorted()];
  const differences = differencesOf(before, after);
  return differences.length > 0 ? [{ name: ALL_TAGS, from: before, to: after, differences }] : [];
}

/** As nearly all are. It has no keys to be in another order, and no file behind it. */
function isPlainlySame(name: string, { from, to }: Pair): boolean {
  const value = ownValue(to?.parameters, name);
  return value === ownValue(from?.parameters, name) && typeof value !== 'object' && !isPuppetUrl(value);
}

function isCompared(name: string, { ref, from, to }: Pair, sides: Sides): boolean {
  // An export has edges only where it is collected.
  if (RELATIONSHIP_PARAMETERS.includes(name)) return isExport(ref);
  if (!from || !to) return true;
  // A retitled resource may move its name between the title and the parameter.
  if (from.title !== to.title && name === namevarOf(to)) return managedName(from) !== managedName(to);
  // PuppetDB adds aliases of its own.
  return name !== 'alias' || (sides.from.saved !== 'puppetdb' && sides.to.saved !== 'puppetdb');
}

/** A catalog's objects put keys such as "443" in numeric order. Where order counts, the values themselves tell it. */
function withKeyOrder(
  name: string,
  pair: Pair,
  sides: Sides,
  isWrittenOut: boolean,
): Sides<Json> | undefined {
  const [from, to] = SIDE_NAMES.map((side) => {
    const resource = pair[side];
    const declared =
      resource && sides[side].code?.analysis.compilation.find(declaredType(resource), resource.title);
    const value = declared?.parameters.get(name)?.value ?? null;
    return isWrittenOut || deferredIn(value).length > 0 ? toOrderedJson(value) : null;
  });
  return from && to && !sameValue(from, to) ? { from, to } : undefined;
}

function parameterChange(name: string, pair: Pair, sides: Sides): ParameterChange | undefined {
  // Concat writes a hash out as JSON or YAML, in the order of its keys.
  const isWrittenOut = name === 'content' && declaredType(pair.latest) === 'Concat_fragment';
  const written = { from: ownValue(pair.from?.parameters, name), to: ownValue(pair.to?.parameters, name) };
  const mayHideOrder = typeof written.to === 'object' && sameValue(written.from, written.to);
  const { from, to } = (mayHideOrder && withKeyOrder(name, pair, sides, isWrittenOut)) || written;
  const behind = (side: SideName): Served | undefined =>
    pair[side] && sides[side].code?.served.behind(pair[side], name);
  const knowsFiles = !sides.from.saved && !sides.to.saved;
  const served = knowsFiles ? servedChanges(behind('from'), behind('to')) : [];
  if (served.length === 0 && (isWrittenOut ? sameInOrder : sameValue)(from, to)) return undefined;
  const differences = differencesOf(from, to);
  return {
    name,
    from,
    to,
    ...(differences.some(({ path }) => path.length > 0) && { differences }),
    ...(served.length > 0 && { served }),
  };
}
