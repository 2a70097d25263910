/** The same two catalogs, compared by octocatalog-diff's rules and told in its JSON. */
import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { refOf, type CatalogResource, type Json } from '../../../src-shared/catalog';
import type { Location, OctocatalogEntry } from '../../../src-shared/diff/octocatalog';
import type { Ignoring } from '../../../src-shared/diff/options';
import { isExport } from './exports';
import type { Candidate } from './ignore-rules';
import { Ignorer } from './ignorer';
import { ChangeMask, type OnSides } from './secrets';
import { asStoredIfEitherIs } from './as-stored';
import { isHash, resourcesOf, textParameter, withExports, type Side, type Sides } from './side';
import { keysOfBoth, ownValue, sameValue } from './values';

type Difference = Pick<Candidate, 'sign' | 'path' | 'from' | 'to'>;

const SORTED_PARAMETERS = ['notify', 'subscribe', 'tag'];

export function octocatalogEntries(
  sides: Sides,
  ignoring: Ignoring,
  showSensitive: boolean,
): OctocatalogEntry[] {
  if (!sides.from.catalog || !sides.to.catalog) return [];
  const readsFiles = !sides.from.saved && !sides.to.saved;
  const compared = withExports(asStoredIfEitherIs(sides));
  const [before, after] = [normalised(compared.from, readsFiles), normalised(compared.to, readsFiles)];
  const ignorer = new Ignorer({
    ...ignoring,
    rules: ['Class[*]', ...ignoring.rules],
    filters: ['AbsentFile', ...ignoring.filters],
  });
  const secrets = showSensitive ? undefined : new ChangeMask(compared);

  return [...new Map([...before, ...after])].flatMap(([key, { resource: latest, ref }]) => {
    const [from, to] = [before.get(key)?.resource, after.get(key)?.resource];
    const pair = { from: before.get(key)?.original, to: after.get(key)?.original };
    const show = (value: Json | undefined, path: string[]): Json =>
      value === undefined || !secrets
        ? (value ?? null)
        : secrets.mask.data(hidden(value, path, pair, secrets));
    const differences: Difference[] =
      from && to
        ? differencesOf(from.parameters, to.parameters, ['parameters'])
        : [{ sign: to ? '+' : '-', path: [], from: from && whole(from), to: to && whole(to) }];
    return differences
      .filter((difference) => !ignorer.ignores({ ref, from, to, latest }, difference))
      .map(({ sign, path, ...values }) => ({
        diff_type: sign,
        type: latest.type,
        title: secrets ? hiddenTitle(latest, pair, secrets) : latest.title,
        structure: path.map((step, index) =>
          secrets && index > 1 ? String(hidden(step, path, pair, secrets)) : step,
        ),
        old_value: show(values.from, path),
        new_value: show(values.to, path),
        old_file: from?.file ?? null,
        old_line: from?.line ?? null,
        new_file: to?.file ?? null,
        new_line: to?.line ?? null,
        old_location: from ? locationOf(from) : null,
        new_location: to ? locationOf(to) : null,
      }));
  });
}

/** A file goes by its path here, which need not be its title. */
const hiddenTitle = ({ type, title }: CatalogResource, pair: OnSides, secrets: ChangeMask): string =>
  title === (pair.to ?? pair.from)?.title
    ? secrets.mask.data({ type, title }).title
    : String(secrets.value(pair, 'path', title));

/** `path` says which part of a resource `value` is: all of it, its parameters, or something in one of them. */
function hidden(value: Json, path: string[], pair: OnSides, secrets: ChangeMask): Json {
  const [field, parameter] = path;
  if (parameter !== undefined) return secrets.mask.inValue(secrets.value(pair, parameter, value));
  if (!isHash(value) || (field ?? 'parameters') !== 'parameters') return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, hidden(part, [...path, name], pair, secrets)]),
  );
}

const locationOf = ({ file, line }: CatalogResource): Location => ({
  file: file ?? null,
  line: line ?? null,
});

function whole({ file: _file, line: _line, tags, parameters, ...rest }: CatalogResource): Json {
  return { ...rest, tags: tags.toSorted(), ...(parameters && { parameters }) };
}

/** Files go by their path, a served file's text stands for its source, and `before` and `require` are dropped. */
function normalised(
  { catalog, code }: Side,
  readsFiles: boolean,
): Map<string, { ref: string; resource: CatalogResource; original: CatalogResource }> {
  const applied = [...(catalog ? resourcesOf(catalog) : [])].filter(([ref]) => !isExport(ref));
  const entries = applied.map(([ref, original]) => {
    const { before: _before, require: _require, ...parameters } = original.parameters ?? {};
    const isFile = original.type === 'File';
    const title = (isFile && textParameter(original, 'path')) || original.title;
    if (isFile) delete parameters.path;
    const served =
      isFile && readsFiles && !('content' in parameters) ? code?.served.behind(original).get('') : undefined;
    const bytes = served?.tree.readBytes(served.path);
    if (bytes) {
      delete parameters.source;
      parameters.content = isAscii(bytes)
        ? Buffer.from(bytes).toString()
        : `{md5}${createHash('md5').update(bytes).digest('hex')}`;
    }
    for (const name of SORTED_PARAMETERS)
      if (Array.isArray(parameters[name])) parameters[name] = parameters[name].toSorted();
    const resource = {
      ...original,
      title,
      parameters: Object.keys(parameters).length > 0 ? parameters : undefined,
    };
    return [refOf(resource), { ref, resource, original }] as const;
  });
  return new Map(entries);
}

/** A key that comes or goes, and any change to an array, is `!`; any other change is `~`. */
function differencesOf(from: Json | undefined, to: Json | undefined, path: string[]): Difference[] {
  if (sameValue(from, to)) return [];
  if (isHash(from) && isHash(to)) {
    return keysOfBoth(from, to).flatMap((key) =>
      differencesOf(ownValue(from, key), ownValue(to, key), [...path, key]),
    );
  }
  const isNested = from === undefined || to === undefined || (Array.isArray(from) && Array.isArray(to));
  return [{ sign: isNested ? '!' : '~', path, from, to }];
}
