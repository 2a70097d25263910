/** A rename is judged by what else it changes. Were the name itself a change, every rename would look harmful. */
import type { Renamed } from '../../../src-shared/api/edits';
import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import type { ParameterChange, ResourceChange } from '../../../src-shared/diff/change';
import { capitalizeSegments } from '../../values';
import { declaredType } from './exports';
import { sameValue } from './values';

const isOf = (name: string, resource: CatalogResource): boolean =>
  (resource.type === 'Class' ? resource.title : declaredType(resource)) === capitalizeSegments(name);

export function underNewName(resource: CatalogResource, renamed: Renamed | undefined): CatalogResource {
  if (!renamed || renamed.parameterOf !== undefined || !isOf(renamed.from, resource)) return resource;
  const [from, to] = [capitalizeSegments(renamed.from), capitalizeSegments(renamed.to)];
  return resource.type === 'Class'
    ? { ...resource, title: to }
    : { ...resource, type: resource.type.replace(from, to) };
}

function withoutNewName(parameters: ParameterChange[], renamed: Renamed): ParameterChange[] {
  const [gone, come] = [renamed.from, renamed.to].map((name) =>
    parameters.find((each) => each.name === name),
  );
  const isKept = gone && come && sameValue(gone.from, come.to) && sameValue(gone.to, come.from);
  return isKept ? parameters.filter((each) => each !== gone && each !== come) : parameters;
}

/** What is left of a change to `before` when the new name is overlooked. */
export function apartFromName(
  change: ResourceChange,
  before: CatalogResource | undefined,
  renamed: Renamed | undefined,
): ResourceChange[] {
  if (!renamed || !before || change.kind !== 'changed') return [change];
  const isOwner = renamed.parameterOf !== undefined && isOf(renamed.parameterOf, before);
  const parameters = isOwner ? withoutNewName(change.parameters, renamed) : change.parameters;
  const isRetitled = refOf(underNewName(before, renamed)) !== change.resource;
  return parameters.length > 0 || isRetitled ? [{ ...change, parameters }] : [];
}
