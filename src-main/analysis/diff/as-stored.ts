/** PuppetDB changes what it stores, past undoing. So against its catalog, the other side gets the same treatment. */
import { refOf, type CatalogResource, type Json } from '../../../src-shared/catalog';
import { finalParameters, storedValue } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import { fromJson, type Value } from '../../values';
import { secretsOf } from '../secrets/secrets';
import { declaredRef } from './exports';
import type { Side, Sides } from './side';

/** A type or an object cannot be read back from its JSON, so a compile's own value comes first. */
function valueOf(resource: CatalogResource, name: string, compilation: Compilation | undefined): Value {
  const json = resource.parameters?.[name] ?? null;
  if (!compilation || !JSON.stringify(json).includes('"__ptype"')) return fromJson(json);
  const declared = secretsOf(compilation).resourceAt(declaredRef(refOf(resource)));
  return (declared && finalParameters(declared, compilation.dialect).get(name)) ?? fromJson(json);
}

function treated(side: Side): Side {
  const stored = ({
    sensitive_parameters: sensitive = [],
    ...resource
  }: CatalogResource): CatalogResource => {
    const parameters = Object.keys(resource.parameters ?? {})
      .filter((name) => !sensitive.includes(name))
      .map((name): [string, Json] => [
        name,
        storedValue(name, valueOf(resource, name, side.code?.analysis.compilation)),
      ]);
    return { ...resource, parameters: Object.fromEntries(parameters) };
  };
  return {
    ...side,
    catalog: side.catalog && { ...side.catalog, resources: side.catalog.resources.map(stored) },
    exports: side.exports.map(stored),
  };
}

export function asStoredIfEitherIs(sides: Sides): Sides {
  if (sides.from.saved !== 'puppetdb' && sides.to.saved !== 'puppetdb') return sides;
  return { from: treated(sides.from), to: treated(sides.to) };
}
