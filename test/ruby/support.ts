import { variableValueIn } from '../../src-main/compiler';
import { type Codebase, compileFiles, errorsIn, type Options } from '../support/compile';

/** A module `m` with these files, beside a main manifest. */
export const withModule = (manifest: string, files: Record<string, string>) => ({
  'manifests/site.pp': manifest,
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`modules/m/${path}`, text])),
});

/** The first error as `file:line code: message`. */
export function firstError(codebase: Codebase, options?: Options) {
  const [error] = errorsIn(compileFiles(codebase, options));
  return error && `${error.place.file}:${error.place.line} ${error.code}: ${error.message}`;
}

/** The value of `$result` in a codebase that must compile. */
export function resultOf(codebase: Codebase, options?: Options) {
  const compilation = compileFiles(codebase, options);
  const [error] = errorsIn(compilation);
  if (error) throw new Error(`${error.code}: ${error.message}`);
  return variableValueIn(compilation, 'result');
}

export const templated = (template: string, prelude = '', files: Record<string, string> = {}) =>
  withModule(`${prelude}\n$result = template('m/t.erb')`, { 'templates/t.erb': template, ...files });

export const render = (template: string, prelude = '', options?: Options) =>
  resultOf(templated(template, prelude), options);

/** What a Ruby expression gives, as `inspect` writes it. */
export const ruby = (expression: string, options?: Options) =>
  render(`<%= (${expression}).inspect %>`, '', options);
