import { variableValueIn } from '../../src-main/compiler';
import { toJson } from '../../src-main/values/json';
import { compileFiles, errorsIn, type Options } from '../support/compile';

type Files = Record<string, string>;

export const COMMON = { 'hiera.yaml': 'version: 5' };

export const hierarchy = (...levels: string[]) => ({
  'hiera.yaml': [
    'version: 5',
    'hierarchy:',
    ...levels.map((level, index) => `  - { name: level${index}, ${level} }`),
  ].join('\n'),
});

/** Data at up to three levels, highest first. */
export const levels = (...texts: string[]) => ({
  ...hierarchy('path: 0.yaml', 'paths: [1.yaml, 2.yaml]'),
  ...Object.fromEntries(texts.map((text, index) => [`data/${index}.yaml`, text])),
});

export const compileWith = (files: Files, expression: string, options?: Options) =>
  compileFiles(
    { ...files, 'manifests/site.pp': `${files['manifests/site.pp'] ?? ''}\n$result = ${expression}` },
    options,
  );

/** The expression's value as JSON, or the first error as `file:line code`. */
export function outcome(files: Files, expression: string, options?: Options) {
  const compilation = compileWith(files, expression, options);
  const [error] = errorsIn(compilation);
  return error
    ? `${error.place.file}:${error.place.line} ${error.code}`
    : toJson(variableValueIn(compilation, 'result') ?? null);
}

export const warnings = (files: Files, expression: string) =>
  compileWith(files, expression).problems.map(({ place, code }) => `${place.file}:${place.line} ${code}`);
