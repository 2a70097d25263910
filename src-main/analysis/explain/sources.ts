/** Where a value came from. */
import type { Related } from '../../../src-shared/diagnostic';
import type { Assignment, AssignmentCause, Origin, Resource } from '../../compiler/model';
import { uniqueBy } from '../../../src-shared/collections';
import { at } from './wording';

/** A lookup also reads `lookup_options` and the facts in the hierarchy's paths, which say nothing of the value. */
function withoutHierarchy(inputs: readonly Origin[], onlyData: boolean): readonly Origin[] {
  if (!inputs.some(({ origin }) => origin === 'data')) return inputs;
  return inputs.filter((input) => {
    if (input.origin === 'data') return input.key !== 'lookup_options';
    return input.origin !== 'variable' || (!onlyData && input.span !== undefined);
  });
}

/** Everything that the inputs were computed from, nearest first. Conditions on the way are left out. */
export function originsOf(inputs: readonly Origin[]): Origin[] {
  const found = new Set(withoutHierarchy(inputs, false));
  for (const origin of found) {
    if (!('inputs' in origin)) continue;
    for (const input of withoutHierarchy(
      origin.inputs,
      origin.origin === 'assignment' && origin.cause === 'data',
    ))
      found.add(input);
  }
  return [...found];
}

/** What a resource's title and values were made from. */
export const inputsOf = ({ parameters, declaration }: Resource): Origin[] => [
  ...parameters.values(),
  ...declaration.inputs,
];

export const restsOnPlaceholder = (inputs: readonly Origin[]): boolean =>
  originsOf(inputs).some(({ origin }) => origin === 'unknown');

const CAUSES: Readonly<Record<AssignmentCause, (by: string) => string>> = {
  declaration: (by) => `given where ${by} declares it`,
  default: (by) => `a resource default in ${by}`,
  data: () => 'found in Hiera',
  'parameter-default': () => "the parameter's default",
  override: (by) => `an override in ${by}`,
  collector: (by) => `a collector in ${by}`,
  arrow: () => 'added by an arrow',
  'require-function': () => 'added by the require function',
  inherited: () => 'passed down by what contains it',
  external: () => 'given by the node classifier or the exporting node',
};

export function describeAssignment({ cause, source, span, inputs }: Assignment): Related {
  const by = source.name === '' ? 'the main manifest' : `${source.kind} ${source.name}`;
  const data =
    cause === 'data' ? withoutHierarchy(inputs, true).find((input) => input.origin === 'data') : undefined;
  return (data && describeOrigin(data)) ?? { ...at(span), message: CAUSES[cause](by) };
}

function describeOrigin(origin: Origin): Related | undefined {
  switch (origin.origin) {
    case 'variable':
      // A parameter is told by the assignment behind it.
      if (origin.inputs.some((input) => input.origin === 'assignment' && input.name === origin.name))
        return undefined;
      return origin.span
        ? { ...at(origin.span), message: `$${origin.name} is set here` }
        : { message: `$${origin.name} comes from the node` };
    case 'assignment':
      if (origin.cause === 'data' || !origin.span) return undefined;
      return {
        ...at(origin.span),
        message: `$${origin.name} ${origin.cause === 'parameter-default' ? 'has its default' : 'is passed here'}`,
      };
    case 'data': {
      const { origin: _kind, key, level, ...place } = origin;
      return { ...place, message: `Hiera has ${key}${level ? ` at the level "${level}"` : ''}` };
    }
    case 'file':
      return {
        file: origin.file,
        message: `made from the ${origin.role === 'content' ? 'file' : origin.role} ${origin.file}`,
      };
    case 'unknown':
      return { message: `${origin.key} cannot be known offline` };
    case 'branch':
    case 'operation':
      return undefined;
  }
}

const MOST_SOURCES = 12;

/** It names places and never values, any of which may be part of a secret. */
export function sourcesOf(inputs: readonly Origin[]): Related[] {
  const described = originsOf(inputs)
    .filter(
      (origin) =>
        origin.origin !== 'variable' ||
        origin.span ||
        !['title', 'name', 'module_name'].includes(origin.name),
    )
    .flatMap((origin) => describeOrigin(origin) ?? []);
  const distinct = uniqueBy(described, ({ file, line, message }) => `${file}:${line}:${message}`);
  return distinct.slice(0, MOST_SOURCES).map((source) => ({ ...source, trail: true }));
}
