/** PuppetDB changes what it stores, past undoing. So against its catalog, the other side gets the same treatment. */
import { refOf, type CatalogResource, type Json } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import { finalParameters, servedValue, storedValue } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import { fromJson, Sensitive, type Value } from '../../values';
import { secretsOf } from '../secrets/secrets';
import { declaredRef } from './exports';
import { resourcesOf, type Side, type Sides } from './side';

const isRich = (json: Json | undefined): boolean => JSON.stringify(json ?? null).includes('"__ptype"');

/** Only a Sensitive keeps its form where a server makes text of rich values. */
const isRichBeyondSensitive = (json: Json | undefined): boolean =>
  /"__ptype":(?!"Sensitive")/.test(JSON.stringify(json ?? null));

/** A type or an object cannot be read back from its JSON, so a compile's own value comes first. */
function valueOf(resource: CatalogResource, name: string, compilation: Compilation | undefined): Value {
  const json = resource.parameters?.[name] ?? null;
  if (!compilation || !isRich(json)) return fromJson(json);
  const declared = secretsOf(compilation).resourceAt(declaredRef(refOf(resource)));
  const value = (declared && finalParameters(declared, compilation.dialect).get(name)) ?? fromJson(json);
  return value instanceof Sensitive && resource.sensitive_parameters?.includes(name) ? value.value : value;
}

const withEach = (side: Side, change: (resource: CatalogResource) => CatalogResource): Side => ({
  ...side,
  catalog: side.catalog && { ...side.catalog, resources: side.catalog.resources.map(change) },
  exports: side.exports.map(change),
});

const withoutSensitive = (side: Side): Side =>
  withEach(side, ({ sensitive_parameters: sensitive = [], parameters = {}, ...resource }) => ({
    ...resource,
    parameters: Object.fromEntries(Object.entries(parameters).filter(([name]) => !sensitive.includes(name))),
  }));

function rewritten(
  side: Side,
  write: typeof storedValue,
  isSpared: (ref: Ref, name: string) => boolean = () => false,
): Side {
  const compilation = side.code?.analysis.compilation;
  return withEach(side, (resource) => {
    const parameters = Object.entries(resource.parameters ?? {}).map(([name, json]): [string, Json] => [
      name,
      isSpared(declaredRef(refOf(resource)), name) ? json : write(name, valueOf(resource, name, compilation)),
    ]);
    return { ...resource, parameters: Object.fromEntries(parameters) };
  });
}

export function asStoredIfEitherIs(sides: Sides): Sides {
  const { from, to } = sides;
  if (from.saved === 'puppetdb' || to.saved === 'puppetdb')
    return {
      from: rewritten(withoutSensitive(from), storedValue),
      to: rewritten(withoutSensitive(to), storedValue),
    };
  const served = [from, to].find(({ isOfFleet }) => isOfFleet)?.catalog;
  if (!served) return sides;
  // A server makes text of rich values too, for a client that does not ask for them.
  const resources = resourcesOf(served);
  const isServedRich = (ref: Ref, name: string): boolean =>
    isRichBeyondSensitive(resources.get(ref)?.parameters?.[name]);
  return { from: rewritten(from, servedValue, isServedRich), to: rewritten(to, servedValue, isServedRich) };
}
